package dev.memwarden.engine.backup;

import static dev.memwarden.engine.testing.Tampering.assertFault;
import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BackupsTest {
    @TempDir
    Path scratch;

    private Vault vault;
    private String recoveryKey;
    private Memory bees;
    private Memory goats;
    private Path file;
    private Backup backup;

    @BeforeEach
    void backUp() {
        Vault.Created created = Vault.create(scratch.resolve("v"), TestVaults.passphrase(), TestVaults.options());
        vault = created.vault();
        recoveryKey = created.recoveryKey();
        bees = TestVaults.say(vault, "u", "I keep bees behind the chapel.");
        goats = TestVaults.say(vault, "u", "The goats are in the orchard.");
        vault.keys().addPerson("Leaver", SlotKind.OFFICER, secret("leaving soon"));
        file = scratch.resolve("monday.mwbackup");
        backup = vault.backups().write(file, Progress.NONE);
    }

    @AfterEach
    void close() {
        vault.close();
    }

    private static Credential secret(String text) {
        return Credential.passphrase(text.toCharArray());
    }

    private Restored restore(Path folder, String passphrase, LedgerChoice ledger) {
        return Backups.restore(folder, secret(passphrase), TestVaults.options(), file, ledger, Progress.NONE);
    }

    @Test
    void restoreKeepsWhatWasDecidedSinceEvenAfterARotation() {
        Memory later = TestVaults.say(vault, "u", "This came after the backup.");
        TestVaults.change(vault, bees, state -> state.withQuarantined(true));
        vault.keys().revoke(vault.keys().find("Leaver").id());
        vault.keys().rotate();
        Path head = scratch.resolve("head.json");
        vault.integrity().exportChainHead(head);

        assertFault(Reason.WRONG_SECRET, "Wrong", () -> restore(vault.folder(), "leaving soon", LedgerChoice.WITHOUT));
        Restored restored = vault.backups().restore(file, LedgerChoice.WITHOUT, Progress.NONE);

        assertThat(restored.warnings()).isEmpty();
        assertThat(restored.quarantined()).isEqualTo(1);
        assertThat(TestVaults.reload(vault, bees).status()).isEqualTo(Status.QUARANTINED);
        assertThat(TestVaults.reload(vault, goats).status()).isEqualTo(Status.ACTIVE);
        assertThat(vault.memories().get(later.id())).isEmpty();
        assertFault(
                Reason.WRONG_SECRET,
                "Wrong",
                () -> Vault.open(vault.folder(), secret("leaving soon"), TestVaults.options()));
        TestVaults.say(vault, "u", "Life goes on.");
        assertThat(vault.integrity().verify(head, Progress.NONE).problems()).isEmpty();
        assertThat(vault.backups().copies())
                .extracting(Copy::kind)
                .containsExactly(Copy.Kind.BACKUP, Copy.Kind.REPLACED);
    }

    @Test
    void laterBackupCanBeRestoredAfterAnEarlierOne() {
        Memory later = TestVaults.say(vault, "u", "This came after the backup.");
        Path tuesday = scratch.resolve("tuesday.mwbackup");
        vault.backups().write(tuesday, Progress.NONE);
        vault.backups().restore(file, LedgerChoice.WITHOUT, Progress.NONE);
        TestVaults.say(vault, "u", "Between the restores.");

        assertThat(vault.backups()
                        .restore(tuesday, LedgerChoice.WITHOUT, Progress.NONE)
                        .memories())
                .isEqualTo(3);
        assertThat(vault.memories().get(later.id())).isPresent();
    }

    @Test
    void newMachineNeedsALedgerAndEitherSecret() throws IOException {
        assertThat(Files.readString(file, StandardCharsets.ISO_8859_1))
                .doesNotContain("chapel", "Leaver", "SQLite format");
        Path elsewhere = scratch.resolve("elsewhere");

        assertFault(Reason.BAD_INPUT, "--ledger", () -> restore(elsewhere, recoveryKey, LedgerChoice.VAULTS_OWN));
        assertThat(elsewhere).isEmptyDirectory();
        restore(elsewhere, recoveryKey, LedgerChoice.from(backup.ledger()));
        TestVaults.open(scratch.resolve("empty")).close();
        restore(scratch.resolve("empty"), TestVaults.PASSPHRASE, LedgerChoice.WITHOUT);

        try (Vault first = TestVaults.open(elsewhere);
                Vault second = TestVaults.open(scratch.resolve("empty"))) {
            assertThat(TestVaults.reload(first, bees).text()).isEqualTo(bees.text());
            assertThat(second.audit()
                            .page(new AuditLog.Filter("vault.restore", null, null, null, null), 0, 1)
                            .get(0)
                            .detail())
                    .contains("without_ledger=true");
        }
    }

    @Test
    void damagedBackupOrAnotherVaultsLeavesTheVaultAsItWas() throws IOException {
        try (Vault other = TestVaults.open(scratch.resolve("other"))) {
            TestVaults.say(other, "u", "Mine.");
        }
        assertFault(
                Reason.BAD_INPUT,
                "another vault",
                () -> restore(scratch.resolve("other"), TestVaults.PASSPHRASE, LedgerChoice.WITHOUT));
        Memory later = TestVaults.say(vault, "u", "This came after the backup.");

        Tampering.flipByte(file, Files.size(file) / 2);

        assertFault(
                Reason.BAD_INPUT,
                "backup is damaged",
                () -> vault.backups().restore(file, LedgerChoice.WITHOUT, Progress.NONE));
        assertThat(vault.memories().get(later.id())).isPresent();
        assertThat(Workspace.children(vault.folder(), Workspace.PREFIX)).isEmpty();
    }

    @Test
    void vaultThatWillNotOpenIsRestoredOverAndKeptUntilDeleted() throws IOException {
        vault.close();
        Tampering.flipByte(vault.folder().resolve(Database.FILE_NAME), 200);
        Tampering.flipByte(vault.folder().resolve(KeySlots.FILE_NAME), 200);

        assertThat(restore(vault.folder(), TestVaults.PASSPHRASE, LedgerChoice.WITHOUT)
                        .warnings())
                .hasSize(2);

        vault = TestVaults.open(vault.folder());
        assertThat(TestVaults.reload(vault, goats).text()).isEqualTo(goats.text());
        vault.keys().rotate();
        assertThat(vault.warnings()).singleElement().asString().contains("is as it was");
        vault.backups().markDestroyed(vault.backups().copies().get(1).id());
        assertThat(vault.backups().copies()).extracting(Copy::id).containsExactly(backup.id());
    }

    @Test
    void tamperedVaultIsNotBackedUpOverAGoodBackup() throws IOException {
        byte[] good = Files.readAllBytes(file);
        Tampering.sql(vault, "UPDATE memory SET text = 'Altered' WHERE row = 1");

        assertFault(Reason.DAMAGED, "does not verify", () -> vault.backups().write(file, Progress.NONE));

        assertThat(file).hasBinaryContent(good);
        assertThat(vault.backups().copies()).hasSize(1);
    }

    @Test
    void personErasedSinceStaysErasedHereAndOnANewMachineAndTheCertificateIsKept() throws IOException {
        TestVaults.say(vault, "leaver", "My name is Odile Marchetti.");
        vault.backups().write(file, Progress.NONE);
        Subject subject = new Subject(List.of(), List.of(), List.of(), List.of("leaver"));
        vault.privacy().erasures().erase(Order.of(vault.privacy().find(subject, Progress.NONE)), Progress.NONE);
        Path ledger = scratch.resolve("latest.ledger");
        vault.privacy().exportLedger(ledger);

        Restored here = vault.backups().restore(file, LedgerChoice.VAULTS_OWN, Progress.NONE);
        Restored elsewhere = restore(scratch.resolve("elsewhere"), recoveryKey, LedgerChoice.from(ledger));

        Files.delete(vault.folder().resolve(Ledger.FILE_NAME));
        Restored withoutLedger = vault.backups().restore(file, LedgerChoice.WITHOUT, Progress.NONE);

        assertThat(List.of(here, elsewhere, withoutLedger))
                .allMatch(restored -> restored.erased() == 1 && restored.memories() == 2);
        assertThat(vault.privacy().certificates().list()).isNotEmpty();
        assertThat(TestVaults.write(vault, Draft.turn("user", "Me again.").withScope(Scope.ofUser("leaver")))
                        .written())
                .isEmpty();
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    @Test
    void lostLedgerFailsVerificationAndStopsARestoreButNotABackup() throws IOException {
        Files.delete(vault.folder().resolve(Ledger.FILE_NAME));

        assertThat(vault.integrity().verify(Progress.NONE).problems().toString())
                .contains("ledger is missing");
        assertFault(
                Reason.BAD_INPUT,
                "--ledger",
                () -> vault.backups().restore(file, LedgerChoice.VAULTS_OWN, Progress.NONE));
        assertThat(vault.backups().write(file, Progress.NONE).memories()).isEqualTo(2);
    }

    @Test
    void quarantineComesBackWithItsReasonAndAHoldWithItsRecord() {
        Services engine = TestVaults.services(vault);
        Finding why = new Finding("test", 1, Finding.Kind.POISONING, Severity.HIGH, "Seen later.", null, List.of());
        engine.db()
                .run(sql -> engine.knowledge()
                        .screening()
                        .hold(sql, engine.rows().require(sql, bees.id()).row(), why));
        vault.privacy()
                .measures()
                .place(Measures.Kind.HOLD, new Measures.Cover(List.of(), List.of(goats.id())), "A dispute.", null);

        Restored restored = vault.backups().restore(file, LedgerChoice.VAULTS_OWN, Progress.NONE);

        assertThat(restored.quarantined()).isEqualTo(1);
        assertThat(vault.trust().findings(bees.id()))
                .extracting(Finding::reason)
                .contains("Seen later.");
        assertThat(TestVaults.reload(vault, goats).state().held()).isTrue();
        assertThat(vault.privacy().measures().list()).hasSize(1);
    }
}
