package dev.memwarden.engine.write;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.index.IndexEntry;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.Waiting;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Services;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AfterworkTest {
    private static final Scope INES = Scope.ofUser("ines");

    @TempDir
    Path folder;

    @Test
    void aHostIsAcknowledgedFirstAndStillFindsWhatItJustWrote() {
        try (Vault vault = TestVaults.open(folder, TestVaults.options().withBackground(true))) {
            Services engine = TestVaults.services(vault);
            List<Boolean> waited = new ArrayList<>();
            String source = engine.sources().register("embedded", "test");
            engine.paths()
                    .writes()
                    .writePromptly(
                            source,
                            List.of(Draft.note("Our dog sleeps under the piano.")
                                    .withScope(INES)),
                            (sql, draft, row) -> waited.add(Waiting.is(sql, row.row())));
            assertThat(waited).containsExactly(true);

            MemoryProvider host = vault.provider(INES);
            assertThat(host.recall(Query.of("Where does the puppy rest?")))
                    .first()
                    .matches(Hit::relevant);
            host.remember("The ferry leaves at dawn.");
            assertThat(host.recall(Query.of("When does the boat go?"))
                            .get(0)
                            .memory()
                            .text())
                    .contains("ferry");
            for (int turn = 0; turn < 5; turn++) {
                host.onTurnComplete("Question " + turn, "Answer " + turn);
            }
        }
        try (Vault vault = TestVaults.open(folder)) {
            assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        }
    }

    @Test
    void textFromOutsideIsNotServedUntilItIsScreened() {
        try (Vault vault = TestVaults.open(folder)) {
            Services engine = TestVaults.services(vault);
            Memory page =
                    leftWaiting(vault, Draft.note("The ferry leaves at dawn.").withOrigin(Origin.WEB));
            Memory own = leftWaiting(vault, Draft.turn("user", "I like the ferry."));
            var agent = engine.caller().agent(INES);
            assertThat(engine.db()
                            .<Boolean>read(sql -> engine.paths()
                                            .view()
                                            .byId(sql, agent, page.id())
                                            .isEmpty()
                                    && engine.paths()
                                            .view()
                                            .byId(sql, agent, own.id())
                                            .isPresent()))
                    .isTrue();
            assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
            engine.paths().indexer().rebuild(Progress.NONE);
            assertThat(engine.db().read(Waiting::all)).hasSize(2);

            assertThat(vault.provider(INES).get(page.id())).isPresent();
            assertThat(engine.db().read(Waiting::all)).hasSize(1);
        }
        try (Vault vault = TestVaults.open(folder)) {
            assertThat(TestVaults.services(vault).db().read(Waiting::all)).isEmpty();
        }
    }

    @Test
    void aLaterVerdictIsRecordedOnceAndWithTheVector() {
        try (Vault vault = TestVaults.open(folder)) {
            Services engine = TestVaults.services(vault);
            Memory page =
                    leftWaiting(vault, Draft.note("The ferry leaves at dawn.").withOrigin(Origin.WEB));
            List<String> recorded = new ArrayList<>();
            WriteCheck check = new WriteCheck() {
                @Override
                public Consumer<Sql> screenLater(MemoryRow row) {
                    return sql -> {
                        recorded.add(row.id());
                        engine.states().change(sql, row.row(), state -> state.withQuarantined(true));
                    };
                }
            };
            Afterwork work = new Afterwork(
                    engine.db(), engine.rows(), engine.paths().indexer(), () -> List.of(check), false, true);
            work.finishAll();
            work.finishAll();
            assertThat(recorded).containsExactly(page.id());
            assertThat(vault.provider(INES).recall(Query.of("ferry"))).isEmpty();
            assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        }
    }

    /** As a crash after the acknowledgement would leave it. */
    private static Memory leftWaiting(Vault vault, Draft draft) {
        Services engine = TestVaults.services(vault);
        Memory memory = TestVaults.store(vault, draft.withScope(INES));
        Indexer indexer = engine.paths().indexer();
        IndexEntry entry = indexer.prepareWaiting(draft);
        engine.db().run(sql -> indexer.storeVectors(sql, engine.rows().require(sql, memory.id()), entry));
        return memory;
    }
}
