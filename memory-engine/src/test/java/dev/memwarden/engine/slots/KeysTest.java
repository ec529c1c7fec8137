package dev.memwarden.engine.slots;

import static dev.memwarden.engine.testing.Tampering.assertFault;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.health.Alert;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.keys.KeyInfo;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SlotEditor;
import dev.memwarden.engine.keys.SlotKind;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class KeysTest {
    @TempDir
    Path scratch;

    private Vault vault;
    private String recoveryKey;

    @BeforeEach
    void create() {
        Vault.Created created = Vault.create(scratch.resolve("v"), TestVaults.passphrase(), TestVaults.options());
        vault = created.vault();
        recoveryKey = created.recoveryKey();
    }

    @AfterEach
    void close() {
        vault.close();
    }

    private static Credential secret(String text) {
        return Credential.passphrase(text.toCharArray());
    }

    private Vault open(Credential credential) {
        return Vault.open(vault.folder(), credential, TestVaults.options());
    }

    @Test
    void aGatewayAlsoReachesThePlatformsUsersAndNobodyElse(@TempDir Path folder) {
        Scope own = Scope.ofUser("ingrid").withAgent("bot");
        vault.keys().addGateway("bot", own, folder.resolve("gateway.key"));
        vault.keys().addHost("plain", own, folder.resolve("plain.key"));

        for (String name : List.of("gateway", "plain")) {
            try (Credential key = Credential.keyFile(folder.resolve(name + ".key"));
                    Vault host = Vault.open(vault.folder(), key, TestVaults.options())) {
                assertThat(host.actor().reaches(own.withUser("telegram:41"))).isEqualTo(name.equals("gateway"));
                assertThat(host.actor().reaches(own.withUser("marguerite"))).isFalse();
                assertThat(host.actor().reaches(own.withUser("telegram:41").withTenant("north")))
                        .isFalse();
            }
        }
    }

    @Test
    void auditLogNamesWhoeverUnlockedAndAnAuditorChangesNothing() {
        String id = vault.keys().addPerson("Outside auditor", SlotKind.AUDITOR, secret("ledger lantern"));
        assertFault(
                Reason.BAD_INPUT,
                "their own",
                () -> vault.keys().addPerson("Twin", SlotKind.OFFICER, secret("ledger lantern")));

        try (Vault audited = open(secret("ledger lantern"))) {
            assertThat(audited.audit().page(AuditLog.Filter.ALL, 0, 1).get(0).actor())
                    .isEqualTo(id);
            assertThat(audited.integrity().verify(Progress.NONE).ok()).isTrue();
            assertThat(TestVaults.services(audited).keyring().canSign()).isFalse();
            assertFault(Reason.NOT_ALLOWED, "auditor", audited.keys()::rawKey);
            assertFault(Reason.NOT_ALLOWED, "auditor", () -> TestVaults.say(audited, "u", "Hello"));
            audited.keys().changePassphrase(secret("other lantern"));
        }
        assertFault(Reason.WRONG_SECRET, "Wrong", () -> open(secret("ledger lantern")));
        open(secret("other lantern")).close();
    }

    @Test
    void recoveryKeyResetsAForgottenPassphraseAndCanBeReplaced() {
        String replacement;
        try (Vault recovered = open(secret(recoveryKey))) {
            recovered.keys().resetPassphrase(vault.actor().id(), secret("fresh words"));
            replacement = recovered.keys().replaceRecoveryKey();
        }

        open(secret("fresh words")).close();
        open(secret(replacement)).close();
        assertFault(Reason.WRONG_SECRET, "Wrong", () -> open(TestVaults.passphrase()));
        assertFault(Reason.WRONG_SECRET, "replaced", () -> open(secret(recoveryKey)));
    }

    @Test
    void revokedHostStopsWhileItRunsAndItsFailedUnlockRaisesAnAlert() throws IOException {
        Path keyFile = scratch.resolve("host.key");
        String id = vault.keys().addHost("editor", Scope.ofUser("marguerite"), keyFile);
        assertThat(Files.readString(vault.folder().resolve(KeySlots.FILE_NAME))).doesNotContain("marguerite");

        try (Vault host = open(Credential.keyFile(keyFile))) {
            TestVaults.say(host, "marguerite", "I keep bees.");
            vault.keys().revoke(id);
            assertFault(Reason.WRONG_SECRET, "revoked", () -> TestVaults.say(host, "marguerite", "And goats."));
        }
        assertFault(Reason.WRONG_SECRET, "revoked", () -> open(Credential.keyFile(keyFile)));

        assertThat(vault.health().alerts())
                .filteredOn(alert -> alert.kind() == Alert.Kind.HOST_FAILING)
                .extracting(alert -> vault.health().sourceName(alert.source()))
                .containsExactly("editor");
    }

    @Test
    void rotationNeedsNobodysSecretAndMakesTheOldKeyWorthless() {
        Path keyFile = scratch.resolve("host.key");
        vault.keys().addHost("editor", Scope.ofUser("u"), keyFile);
        Memory memory = TestVaults.say(vault, "u", "I keep bees.");
        byte[] oldKey = HexFormat.of().parseHex(vault.keys().rawKey());

        try (Vault host = open(Credential.keyFile(keyFile))) {
            vault.keys().rotate();
            TestVaults.say(host, "u", "And goats.");
            assertThat(TestVaults.services(host).keyring().everyDatabaseKey()).hasSize(1);
        }

        assertThat(TestVaults.reload(vault, memory).text()).isEqualTo("I keep bees.");
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        assertFault(
                Reason.DAMAGED,
                "damaged",
                () -> CipherConnections.open(vault.folder().resolve(Database.FILE_NAME), List.of(oldKey)));
        open(secret(recoveryKey)).close();
    }

    @Test
    void rotationCutShortBeforeTheSwapIsCompletedByTheNextOfficer() {
        String before = vault.keys().rawKey();
        TestVaults.services(vault)
                .operations()
                .slotChanges()
                .editor()
                .addDatabaseKey(SlotEditor.newDatabaseKey())
                .write();
        assertThat(vault.keys().rawKey()).isEqualTo(before);

        try (Vault next = open(TestVaults.passphrase())) {
            assertThat(TestVaults.services(next).keyring().databaseKeys()).hasSize(1);
            assertThat(next.keys().rawKey()).isNotEqualTo(before);
        }
    }

    @Test
    void keychainSecretUnlocksAsThePersonUntilThePassphraseChanges() {
        String remembered = keychainSecret();
        try (Vault opened = open(secret(remembered))) {
            assertThat(opened.actor()).isEqualTo(vault.actor());
        }

        vault.keys().changePassphrase(secret("fresh words"));

        assertFault(Reason.WRONG_SECRET, "no longer", () -> open(secret(remembered)));
    }

    @Test
    void nobodyCanLockTheVaultForGoodOrWriteAKeyOverAnotherFile() throws IOException {
        Path notes = Files.writeString(scratch.resolve("notes.txt"), "Mine");

        assertFault(
                Reason.NOT_ALLOWED,
                "own key",
                () -> vault.keys().revoke(vault.actor().id()));
        assertFault(
                Reason.NOT_ALLOWED,
                "replaced",
                () -> vault.keys().revoke(vault.keys().find("recovery key").id()));
        assertFault(Reason.BAD_INPUT, "already there", () -> vault.keys().addHost("editor", Scope.defaults(), notes));
    }

    @Test
    void olderSlotFilePutBackIsFoundByVerify() throws IOException {
        Path slots = vault.folder().resolve(KeySlots.FILE_NAME);
        String id = vault.keys().addPerson("Leaver", SlotKind.OFFICER, secret("leaving soon"));
        byte[] before = Files.readAllBytes(slots);
        vault.keys().revoke(id);

        Files.write(slots, before);

        assertThat(vault.integrity().verify(Progress.NONE).problems())
                .extracting(Verification.Problem::area)
                .containsExactly(Verification.Area.KEYS);
    }

    private String keychainSecret() {
        StringBuilder kept = new StringBuilder();
        vault.keys().addKeychainSecret(kept::append);
        return kept.toString();
    }

    @Test
    void droppedKeychainSecretAndAnEarlierSlotFileDoNotLeadToTodaysKeys() throws IOException {
        String remembered = keychainSecret();
        Path earlier = Files.createDirectory(scratch.resolve("earlier"));
        Files.copy(vault.folder().resolve(KeySlots.FILE_NAME), earlier.resolve(KeySlots.FILE_NAME));

        assertFault(Reason.WRONG_SECRET, "not your", () -> vault.keys().dropKeychainSecrets(secret("a wrong guess")));
        vault.keys().dropKeychainSecrets(TestVaults.passphrase());
        vault.keys().rotate();

        try (Keyring stale = KeySlots.unlock(earlier, secret(remembered))) {
            assertFault(Reason.DAMAGED, "altered", () -> stale.in(vault.folder()));
        }
        open(TestVaults.passphrase()).close();
    }

    @Test
    void hostKeepsAWorkingKeyWhenItsReplacementFails() throws IOException {
        Path keyFile = scratch.resolve("host.key");
        vault.keys().addHost("editor", Scope.ofUser("u"), keyFile);
        Path first = Files.copy(keyFile, scratch.resolve("first.key"));
        Tampering.sql(
                vault,
                "CREATE TRIGGER refuse BEFORE INSERT ON audit WHEN new.action = 'key.add' BEGIN SELECT RAISE(FAIL, 'full'); END");

        assertThatThrownBy(() -> vault.keys().addHost("editor", Scope.ofUser("u"), keyFile))
                .isInstanceOf(VaultException.class);
        open(Credential.keyFile(keyFile)).close();

        Tampering.sql(vault, "DROP TRIGGER refuse");
        vault.keys().addHost("editor", Scope.ofUser("u"), keyFile);
        open(Credential.keyFile(keyFile)).close();
        assertThat(Files.readString(keyFile)).containsOnlyOnce("memwarden-key:");
        assertFault(Reason.WRONG_SECRET, "no longer", () -> open(Credential.keyFile(first)));
    }

    @Test
    void erasureRevokesTheSubjectsHostsAndCutsThemOutOfEveryLabel() {
        Scope north = Scope.ofUser("wkastner").withTenant("north");
        String theirs = vault.keys().addHost("Wiebke's tablet", north, scratch.resolve("theirs.key"));
        String south = vault.keys().addHost("till", north.withTenant("south"), scratch.resolve("south.key"));
        String lent = vault.keys()
                .addHost(
                        "desk of Wiebke Kastnerova",
                        Scope.ofUser("ben").withTenant("north"),
                        scratch.resolve("lent.key"));
        vault.keys().addHost("hermes", Scope.ofUser("ben").withTenant("north"), scratch.resolve("hermes.key"));
        vault.keys().revoke(vault.keys().addHost("old-wkastner", north, scratch.resolve("old.key")));
        String officer = vault.keys().addPerson("Wiebke Kastnerova", SlotKind.OFFICER, secret("ledger lantern"));
        TestVaults.store(vault, Draft.turn("user", "I keep bees.").withScope(north));
        Subject subject = new Subject(
                List.of("Wiebke Kastnerova", "Wiebke Hermes"), List.of(), List.of(), List.of("wkastner"), "north");

        vault.privacy().erasures().erase(Order.of(vault.privacy().find(subject, Progress.NONE)), Progress.NONE);

        assertThat(TestVaults.services(vault)
                        .operations()
                        .slotChanges()
                        .labels("north")
                        .toString())
                .doesNotContainIgnoringCase("wiebke")
                .doesNotContainIgnoringCase("kastner");
        assertThat(vault.keys().list())
                .filteredOn(KeyInfo::revoked)
                .extracting(KeyInfo::id)
                .contains(theirs)
                .hasSize(2);
        assertThat(vault.keys().find(south).scope()).isEqualTo(north.withTenant("south"));
        assertThat(vault.keys().find(lent).name()).isEqualTo("desk of [erased]");
        assertThat(vault.keys().names()).containsValue("hermes");
        open(Credential.keyFile(scratch.resolve("lent.key"))).close();
        try (Vault theirOwn = open(secret("ledger lantern"))) {
            assertThat(theirOwn.actor().name()).isEqualTo("Officer " + officer.substring(0, 6));
        }
        long before = vault.changeNumber();
        TestVaults.services(vault)
                .operations()
                .slotChanges()
                .forget(TestVaults.services(vault).caller().officer(), subject);
        assertThat(vault.changeNumber()).isEqualTo(before);
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }
}
