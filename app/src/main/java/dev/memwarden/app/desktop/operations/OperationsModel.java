package dev.memwarden.app.desktop.operations;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.approval.Proposal;
import dev.memwarden.engine.approval.Rejection;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.backup.Backup;
import dev.memwarden.engine.backup.Backups;
import dev.memwarden.engine.backup.DamagedVault;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.backup.Repaired;
import dev.memwarden.engine.backup.RestorePlan;
import dev.memwarden.engine.backup.Restored;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.keys.KeyInfo;
import dev.memwarden.engine.keys.SlotKind;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The open vault's keys, backups, approvals and checks. Call it off the UI thread. */
public final class OperationsModel {
    record KeyList(List<KeyInfo> entries, String fingerprint) {}

    /** The folder of a vault that is not open, because it is damaged or is yet to be restored. */
    public record Closed(Path folder, VaultOptions options) {
        boolean exists() {
            return Vault.exists(folder);
        }

        RestorePlan planRestore(Credential credential, Path backup, Progress progress) {
            return Backups.planRestore(folder, credential, options, backup, progress);
        }

        Restored restore(Credential credential, Path backup, LedgerChoice ledger, Progress progress) {
            return Backups.restore(folder, credential, options, backup, ledger, progress);
        }

        Restored restore(
                Credential credential, Path backup, LedgerChoice ledger, RestorePlan agreed, Progress progress) {
            return Backups.restore(folder, credential, options, backup, ledger, agreed, progress);
        }

        Repaired repair(Credential credential, Path target, Progress progress) {
            return DamagedVault.repair(folder, credential, options, target, progress);
        }
    }

    private final Vault vault;

    public OperationsModel(Vault vault) {
        this.vault = vault;
    }

    KeyList keys() {
        return new KeyList(vault.keys().list(), vault.keys().fingerprint());
    }

    /** Does not block. */
    boolean isOwn(KeyInfo entry) {
        return entry.id().equals(vault.actor().id());
    }

    void setPassphrase(KeyInfo person, Credential next) {
        if (isOwn(person)) {
            vault.keys().changePassphrase(next);
        } else {
            vault.keys().resetPassphrase(person.id(), next);
        }
    }

    void revoke(KeyInfo entry, boolean thenRotate) {
        vault.keys().revoke(entry.id());
        if (thenRotate) {
            rotate();
        }
    }

    void saveSecret(Path file, String secret) {
        vault.outputs().write(file, secret + "\n");
    }

    /** Does not block. */
    boolean isRememberedBy(Keychain keychain) {
        return keychain.isOn(vault.folder());
    }

    void remember(Keychain keychain) {
        vault.keys().addKeychainSecret(secret -> keychain.keep(vault.folder(), secret));
        keychain.turnOn(vault.folder());
    }

    /** The vault is what forgets. Returns false if the keychain still holds the secret, which now opens nothing. */
    boolean forget(Keychain keychain, Credential passphrase) {
        vault.keys().dropKeychainSecrets(passphrase);
        return keychain.turnOff(vault.folder());
    }

    void addPerson(String name, SlotKind kind, Credential passphrase) {
        vault.keys().addPerson(name, kind, passphrase);
    }

    void rotate() {
        vault.keys().rotate();
    }

    String replaceRecoveryKey() {
        return vault.keys().replaceRecoveryKey();
    }

    String rawKey() {
        return vault.keys().rawKey();
    }

    List<Proposal> proposals() {
        return vault.approvals().list();
    }

    void approve(String id) {
        vault.approvals().approve(id);
    }

    List<Rejection> rejections() {
        return vault.approvals().rejections();
    }

    void reject(String id, String comment) {
        vault.approvals().reject(id, comment);
    }

    List<Copy> copies() {
        return Stream.concat(vault.backups().copies().stream(), vault.privacy().disclosures().copies().stream())
                .toList();
    }

    Backup backUp(Path file, Progress progress) {
        return vault.backups().write(file, progress);
    }

    List<Copy> updateLedgers() {
        return vault.backups().updateLedgers();
    }

    void markDestroyed(String copyId) {
        if (!vault.privacy().disclosures().markDestroyed(copyId)) {
            vault.backups().markDestroyed(copyId);
        }
    }

    RestorePlan planRestore(Path file, Progress progress) {
        return vault.backups().planRestore(file, progress);
    }

    Restored restore(Path file, LedgerChoice ledger, @Nullable RestorePlan agreed, Progress progress) {
        return vault.backups().restore(file, ledger, agreed, progress);
    }

    Optional<Instant> lastPassed() {
        return vault.integrity().lastPassed();
    }

    Verification verify(@Nullable Path chainHead, Progress progress) {
        return vault.integrity().verify(chainHead, progress);
    }

    void exportChainHead(Path file) {
        vault.integrity().exportChainHead(file);
    }

    Repaired repair(Path newFolder, Progress progress) {
        return vault.backups().repair(newFolder, progress);
    }
}
