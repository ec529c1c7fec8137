package dev.memwarden.engine.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.wiring.Opening;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Every release must open what format 1 wrote. If this fails, mend the code or add a migration, never the fixtures. */
class FormatOneTest {
    private static final Path FIXTURES = Path.of("src/test/fixtures/format-1");
    private static final Scope STAYS = Scope.ofUser("stays");

    @TempDir
    Path scratch;

    private static Credential passphrase() {
        return Credential.passphrase("fault runs only".toCharArray());
    }

    private Path vault() throws IOException {
        return Tampering.copy(FIXTURES.resolve("vault"), scratch.resolve("vault"));
    }

    @Test
    void vaultVerifiesRecallsAndTakesWritesWithEachKindOfSecret() throws IOException {
        Path folder = vault();
        try (Vault vault = Vault.open(folder, passphrase(), TestVaults.options())) {
            assertThat(vault.warnings()).isEmpty();
            assertThat(vault.integrity()
                            .verify(FIXTURES.resolve("chain-head.json"), Progress.NONE)
                            .problems())
                    .isEmpty();
            assertThat(vault.recall()
                            .search(STAYS, Query.of("Note second").withKind(Kinds.TURN))
                            .get(0)
                            .memory()
                            .sourceId())
                    .isEqualTo("second");
            assertThat(TestVaults.write(vault, Draft.turn("user", "Back.").withScope(Scope.ofUser("leaves"))))
                    .isInstanceOf(WriteResult.Suppressed.class);
        }
        for (String key : List.of("host-key.txt", "recovery-key.txt")) {
            try (Vault vault = Vault.open(folder, Credential.keyFile(FIXTURES.resolve(key)), TestVaults.options())) {
                assertThat(vault.provider(STAYS).remember("Written with " + key))
                        .isInstanceOf(WriteResult.Stored.class);
            }
        }
    }

    @Test
    void backupRestoresOnANewMachineAndItsLedgerStillErases() {
        Restored restored = Backups.restore(
                scratch.resolve("new"),
                passphrase(),
                TestVaults.options(),
                FIXTURES.resolve("before-erasure.mwbackup"),
                LedgerChoice.from(FIXTURES.resolve("vault").resolve(Ledger.FILE_NAME)),
                Progress.NONE);

        assertThat(restored.erased()).isPositive();
        assertThat(restored.memories()).isGreaterThanOrEqualTo(2);
    }

    @Test
    void certificateVerifiesAgainstItsVaultsKey() throws IOException {
        try (Keyring keyring = KeySlots.unlock(vault(), passphrase())) {
            assertThat(Certificate.verify(FIXTURES.resolve("certificate.json"), keyring.fingerprint())
                            .valid())
                    .isTrue();
        }
    }

    @Test
    void ruleThatOneOfficerTurnedOnStaysOnAndTheirWishToEndItStartsTheWait() throws IOException {
        Path folder = vault();
        try (Services one = Opening.asItIs(
                folder, KeySlots.unlock(folder, passphrase()), TestVaults.options(), BackupConnector::new)) {
            one.db().run(sql -> {
                Settings.put(sql, "privacy.second_officer", "true");
                Settings.put(
                        sql,
                        "privacy.second_officer_off_asked_by",
                        one.keyring().actor().id());
            });
        }
        try (Vault vault = Vault.open(folder, passphrase(), TestVaults.options())) {
            assertThat(vault.warnings()).anyMatch(warning -> warning.contains("end the second-officer rule"));
            assertThat(vault.approvals().setRule(false)).isTrue();
        }
        Clock later = Clock.offset(Clock.systemUTC(), Approvals.WAITING_PERIOD.plusMinutes(1));
        try (Vault vault = Vault.open(folder, passphrase(), TestVaults.options().withClock(later))) {
            assertThat(vault.approvals().setRule(false)).isFalse();
            assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        }
    }
}
