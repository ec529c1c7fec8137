package dev.memwarden.engine.store;

import static dev.memwarden.engine.testing.TestVaults.change;
import static dev.memwarden.engine.testing.TestVaults.reload;
import static dev.memwarden.engine.testing.TestVaults.say;
import static dev.memwarden.engine.testing.TestVaults.store;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Services;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StateChangesTest {
    private static Vault vault;

    @BeforeAll
    static void openVault(@TempDir Path folder) {
        vault = TestVaults.open(folder);
    }

    @AfterAll
    static void closeVault() {
        vault.close();
    }

    @Test
    void quarantineAndRestrictionCascadeAndAreUndoneAlone() {
        Memory turn = say(vault, "u", "The gate is on the north side.");
        Memory summary = note("Summary of the gate.", Link.derivedFrom(turn.id()));
        Memory insight = note("Insight about gates.", Link.derivedFrom(summary.id()));

        change(vault, turn, state -> state.withQuarantined(true).withRestricted(true));
        assertThat(status(insight)).isEqualTo(Status.QUARANTINED);
        change(vault, turn, state -> state.withQuarantined(false));
        assertThat(status(insight)).isEqualTo(Status.RESTRICTED);
        change(vault, turn, state -> state.withRestricted(false));
        assertThat(status(insight)).isEqualTo(Status.ACTIVE);
    }

    @Test
    void aFactStandsWhileOneSupportDoes() {
        Memory first = say(vault, "u", "Rye bread again.");
        Memory second = say(vault, "u", "More rye bread.");
        Memory fact = note("Likes rye.", Link.supportedBy(first.id()), Link.supportedBy(second.id()));

        assertThat(dependents(first)).containsExactly(first.id());
        assertThat(dependents(first, second)).contains(fact.id());
        change(vault, first, state -> state.withQuarantined(true));
        assertThat(status(fact)).isEqualTo(Status.ACTIVE);
        change(vault, second, state -> state.withLifecycle(Status.DELETED));
        assertThat(reload(vault, fact).state().withheld()).isTrue();
    }

    @Test
    void whatIsDerivedIsNeverMoreTrustedThanItsLeastTrustedSource() {
        Memory good = say(vault, "u", "The ferry leaves at nine.");
        Memory doubtful = say(vault, "u", "The ferry is cancelled.");
        Memory summary = note("About the ferry.", Link.derivedFrom(good.id()), Link.derivedFrom(doubtful.id()));

        TestVaults.services(vault)
                .db()
                .run(sql -> TestVaults.services(vault).states().setTrust(sql, row(sql, doubtful), 0.41));

        assertThat(reload(vault, summary).trust()).isEqualTo(0.41);
    }

    @Test
    void theLastGoodVersionStandsInWhileItsSuccessorIsInQuarantine() {
        Memory first = note("Pay on Fridays.");
        Memory second = store(vault, Draft.revising(first, "Pay on Mondays."));

        change(vault, second, state -> state.withQuarantined(true));
        assertThat(status(first)).isEqualTo(Status.ACTIVE);
        change(vault, second, state -> state.withQuarantined(false));
        assertThat(List.of(status(first), status(second))).containsExactly(Status.SUPERSEDED, Status.ACTIVE);
    }

    @Test
    void aHoldBlocksRemovalAndWhatOutlivesItsSourceIsNotServed() {
        Memory turn = say(vault, "u", "The loft is dry.");
        Memory derived = note("About the loft.", Link.derivedFrom(turn.id()));
        change(vault, derived, state -> state.withHeld(true));

        assertThatThrownBy(() -> remove(derived)).hasMessageContaining("legal hold");
        remove(turn);
        assertThat(vault.memories().get(turn.id())).isEmpty();
        assertThat(status(derived)).isEqualTo(Status.DELETED);
    }

    @Test
    void aLaterChangeDoesNotMendASealThatWasBrokenBehindTheEnginesBack() {
        Services engine = TestVaults.services(vault);
        Memory turn = say(vault, "u", "The well is deep.");
        BooleanSupplier intact = () ->
                engine.db().read(sql -> engine.seals().intact(engine.rows().require(sql, turn.id())));
        assertThat(intact.getAsBoolean()).isTrue();

        engine.db().run(sql -> sql.update("UPDATE memory SET own_trust = 1 WHERE id = ?", turn.id()));
        change(vault, turn, state -> state.withPinned(true));

        assertThat(intact.getAsBoolean()).isFalse();
    }

    private static Memory note(String text, Link... links) {
        return store(
                vault,
                Draft.note(text)
                        .withOrigin(Origin.USER)
                        .withScope(Scope.ofUser("u"))
                        .withLinks(List.of(links)));
    }

    private static Status status(Memory memory) {
        return reload(vault, memory).status();
    }

    private static long row(Sql sql, Memory memory) {
        return TestVaults.services(vault).rows().require(sql, memory.id()).row();
    }

    private static void remove(Memory memory) {
        TestVaults.services(vault)
                .db()
                .run(sql -> TestVaults.services(vault).states().remove(sql, List.of(row(sql, memory))));
    }

    private static List<String> dependents(Memory... memories) {
        Services engine = TestVaults.services(vault);
        return engine.db().read(sql -> {
            List<Long> rows =
                    Arrays.stream(memories).map(memory -> row(sql, memory)).toList();
            return engine.rows().byRows(sql, engine.lineage().withDependents(sql, rows)).stream()
                    .map(MemoryRow::id)
                    .toList();
        });
    }
}
