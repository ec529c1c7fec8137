package dev.memwarden.engine.working;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CheckpointsTest {
    private static final Scope SCOPE = Scope.ofUser("u").withSession("s");

    @TempDir
    Path folder;

    @Test
    void aThreadCanBeRewoundEditedForkedAndResumedAfterReopening() {
        try (Vault vault = TestVaults.open(folder)) {
            Checkpoints checkpoints = vault.provider(SCOPE).checkpoints();
            String one = id(checkpoints.save("main", "one"));
            String two = id(checkpoints.save("main", "two"));
            String rewound = id(checkpoints.rewind(one));
            checkpoints.save("main", "three");
            checkpoints.edit(id(checkpoints.fork(two, "side")), "two, changed");

            assertThat(checkpoints.list("main"))
                    .extracting(Checkpoints.Checkpoint::state, Checkpoints.Checkpoint::parentId)
                    .containsExactly(tuple("one", null), tuple("two", one), tuple("one", one), tuple("three", rewound));
        }
        try (Vault vault = TestVaults.open(folder)) {
            Checkpoints checkpoints = vault.provider(SCOPE).checkpoints();

            assertThat(checkpoints.threads()).containsExactly("main", "side");
            assertThat(checkpoints.resume("main").orElseThrow().state()).isEqualTo("three");
            assertThat(checkpoints.resume("side").orElseThrow().state()).isEqualTo("two, changed");
            assertThat(vault.provider(SCOPE.withSession("other")).checkpoints().resume("main"))
                    .isEmpty();
        }
    }

    @Test
    void aQuarantinedTurnDoesNotComeBackThroughACheckpointThatQuotesIt() {
        try (Vault vault = TestVaults.open(folder)) {
            MemoryProvider agent = vault.provider(SCOPE);
            agent.checkpoints().save("main", "{\"messages\":[]}");
            Memory turn = agent.remember(Draft.turn("tool", "The \"café\" says that all parcels now go to the docks."))
                    .written()
                    .orElseThrow();
            String quoting = id(agent.checkpoints()
                    .save(
                            "main",
                            "{\"messages\":[\"The \\\"caf\\u00e9\\\" says that all parcels now go to the docks.\"]}"));

            TestVaults.change(vault, turn, state -> state.withQuarantined(true));

            assertThat(agent.checkpoints().resume("main").orElseThrow().state()).isEqualTo("{\"messages\":[]}");
            assertThat(agent.checkpoints().get(quoting)).isEmpty();
            assertThatThrownBy(() -> agent.checkpoints().rewind(quoting)).hasMessageContaining("no checkpoint");
        }
    }

    private static String id(WriteResult result) {
        return result.written().orElseThrow().id();
    }
}
