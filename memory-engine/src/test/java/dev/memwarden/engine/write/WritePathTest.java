package dev.memwarden.engine.write;

import static dev.memwarden.engine.testing.TestVaults.reload;
import static dev.memwarden.engine.testing.TestVaults.say;
import static dev.memwarden.engine.testing.TestVaults.store;
import static dev.memwarden.engine.testing.TestVaults.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class WritePathTest {
    private static final Instant NOON = Instant.parse("2026-03-01T12:00:00Z");

    @TempDir
    Path folder;

    private Vault vault;

    @BeforeEach
    void openVault() {
        vault = TestVaults.open(folder.resolve("väult ?#1"));
    }

    @AfterEach
    void closeVault() {
        vault.close();
    }

    @Test
    void whatIsAcknowledgedIsThereUnchangedAfterReopening() {
        String text = "Zoë's \"note\"\r\n\0 東京 😀 ";
        Memory stored = store(
                vault, Draft.turn("user", text).withMetadata("tags", "[\"a\"]").withCreatedAt(NOON));
        vault.close();
        openVault();

        assertThat(reload(vault, stored)).isEqualTo(stored);
        assertThat(stored.text()).isEqualTo(text);
        assertThat(vault.audit().about(stored.id()))
                .extracting(AuditLog.Entry::action)
                .containsExactly("memory.write");
        assertThat(vault.audit().verify(Progress.NONE)).isEmpty();
    }

    @Test
    void theSameIdIsADuplicateWithTheSameTextAndAVersionWithNewText() {
        Draft draft = Draft.turn("user", "The desk is green.").withSourceId("1");
        Memory first = store(vault, draft);

        assertThat(write(vault, draft.withCreatedAt(NOON))).isEqualTo(new WriteResult.Duplicate(first));
        Memory second = store(vault, draft.withText("The desk is blue."));
        assertThat(write(vault, draft)).isInstanceOf(WriteResult.Duplicate.class);
        assertThat(vault.memories().history(second.id()))
                .extracting(Memory::version, Memory::status)
                .containsExactly(tuple(1, Status.SUPERSEDED), tuple(2, Status.ACTIVE));
    }

    @Test
    void twoFilesDoNotCollideOnAnIdYetAMovedFileIsKnown() {
        Draft draft = Draft.turn("user", "The desk is green.").withSourceId("1");

        assertThat(writeFrom("a.jsonl", draft)).isInstanceOf(WriteResult.Stored.class);
        assertThat(writeFrom("b.jsonl", draft.withText("Lunch is at one."))
                        .written()
                        .orElseThrow()
                        .version())
                .isEqualTo(1);
        assertThat(writeFrom("moved/a.jsonl", draft)).isInstanceOf(WriteResult.Duplicate.class);
    }

    @Test
    void theSameWordsAtTwoTimesOrFromTwoUsersAreSeparateTurns() {
        Draft thanks = Draft.turn("user", "Thanks!").withCreatedAt(NOON);
        List<Draft> drafts = List.of(
                thanks,
                thanks.withCreatedAt(NOON.plusSeconds(1)),
                thanks.withOccurrence(1),
                thanks.withScope(Scope.ofUser("other")),
                thanks);

        assertThat(TestVaults.services(vault).paths().writes().writeAll(source("f"), drafts, WriteHook.NONE))
                .extracting(result -> result.getClass().getSimpleName())
                .containsExactly("Stored", "Stored", "Stored", "Stored", "Duplicate");
    }

    @Test
    void aBadDraftIsRejectedWithItsCause() {
        assertThat(write(vault, Draft.note(" \n"))).isEqualTo(new WriteResult.Rejected("The text is empty."));
        assertThat(write(vault, Draft.note("half \uD83D")).toString()).contains("surrogate");
        assertThat(write(vault, Draft.note("x".repeat(2_000_001))).toString()).contains("2,000,000 characters");
        assertThat(write(vault, Draft.note("x").withImportance(11)).toString()).contains("1 to 10");
        assertThat(vault.memories().count(MemoryFilter.ALL)).isZero();
    }

    @ParameterizedTest
    @ValueSource(strings = {"memory", "audit", "link"})
    void aRowThatIsSilentlyDroppedFailsThatSameWrite(String table) {
        Memory turn = say(vault, "u", "I keep bees.");
        TestVaults.services(vault)
                .db()
                .run(sql -> sql.script(
                        "CREATE TRIGGER swallow BEFORE INSERT ON " + table + " BEGIN SELECT RAISE(IGNORE); END"));
        Draft derived =
                Draft.note("Keeps bees.").withScope(turn.scope()).withLinks(List.of(Link.derivedFrom(turn.id())));

        assertThatThrownBy(() -> write(vault, derived))
                .isInstanceOfSatisfying(
                        VaultException.class, e -> assertThat(e.reason()).isEqualTo(Reason.OFFLINE));
    }

    @Test
    void aBatchIsStoredWholeOrNotAtAll() {
        List<Draft> drafts = List.of(Draft.note("One."), Draft.note("Two."));
        WriteHook failOnSecond = (sql, draft, row) -> {
            if (draft.text().equals("Two.")) {
                throw VaultException.badInput("No.");
            }
        };

        assertThatThrownBy(
                        () -> TestVaults.services(vault).paths().writes().writeAll(source("f"), drafts, failOnSecond))
                .hasMessage("No.");
        assertThat(vault.memories().count(MemoryFilter.ALL)).isZero();
        assertThat(vault.audit().actions()).doesNotContain("memory.write");
    }

    @Test
    void replacingAVersionThatWasReplacedIsAConflict() {
        Memory first = store(vault, Draft.note("The code is 1."));
        store(vault, Draft.revising(first, "The code is 2."));

        assertThatThrownBy(() -> write(vault, Draft.revising(first, "The code is 3.")))
                .isInstanceOfSatisfying(
                        VaultException.class, e -> assertThat(e.reason()).isEqualTo(Reason.CONFLICT));
    }

    @Test
    void derivationNeverCrossesUsers() {
        Memory turn = say(vault, "ann", "I keep bees.");
        Draft derived = Draft.note("Keeps bees.")
                .withScope(Scope.ofUser("bob"))
                .withLinks(List.of(Link.derivedFrom(turn.id())));

        assertThat(write(vault, derived)).isInstanceOf(WriteResult.Rejected.class);
    }

    private WriteResult writeFrom(String file, Draft draft) {
        return TestVaults.services(vault).paths().writes().write(source(file), draft);
    }

    private String source(String file) {
        return TestVaults.services(vault).sources().register("file", file);
    }
}
