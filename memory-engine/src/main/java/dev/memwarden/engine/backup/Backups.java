package dev.memwarden.engine.backup;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.wiring.Services;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes and restores encrypted backups, and keeps the register of the vault's copies. */
public final class Backups {
    private final Caller caller;
    private final Services services;

    public Backups(Caller caller, Services services) {
        this.caller = caller;
        this.services = services;
    }

    /** Writes a backup while hosts go on writing, verifies it, and exports the erasure ledger beside it. */
    public Backup write(Path file, Progress progress) {
        Backup backup = new BackupWriter(
                        services.folder(),
                        services.db(),
                        services.keyring(),
                        services.audit(),
                        services.options(),
                        progress)
                .write(caller.officer(), services.outputs(), file);
        // An erasure may have ended meanwhile.
        services.operations().copies().updateLedgers();
        return backup;
    }

    /** Counts what restoring that backup would lose. It changes nothing. */
    public RestorePlan planRestore(Path file, Progress progress) {
        caller.officer();
        return new Restore(services.folder(), services.options(), LedgerChoice.VAULTS_OWN, progress)
                .plan(file, RestoreKeys.of(services.folder(), services.keyring()));
    }

    /** {@link #planRestore} for a vault that is not open, and may not open. */
    public static RestorePlan planRestore(
            Path folder, Credential credential, VaultOptions options, Path file, Progress progress) {
        return new Restore(folder, options, LedgerChoice.VAULTS_OWN, progress)
                .plan(file, RestoreKeys.of(folder, credential, options));
    }

    /**
     * Replaces this vault's contents with one of its backups. It stays open, as it does in other processes.
     *
     * @throws VaultException {@link VaultException.Reason#CONFLICT} if an import is running, or a memory was written
     *     after this call began
     */
    public Restored restore(Path file, LedgerChoice ledger, Progress progress) {
        return restore(file, ledger, null, progress);
    }

    /** A restore that loses nothing but what the plan counted. */
    public Restored restore(Path file, LedgerChoice ledger, @Nullable RestorePlan agreed, Progress progress) {
        caller.officer();
        return new Restore(services.folder(), services.options(), ledger, progress)
                .run(file, RestoreKeys.of(services.folder(), services.keyring()), agreed);
    }

    /**
     * Restores into a folder that is new, or whose vault may be too damaged to open. The secret is one of the vault in
     * the folder; where there is none, it is one that the vault had when the backup was made.
     */
    public static Restored restore(
            Path folder,
            Credential credential,
            VaultOptions options,
            Path file,
            LedgerChoice ledger,
            Progress progress) {
        return restore(folder, credential, options, file, ledger, null, progress);
    }

    /** The same, losing nothing but what the plan counted. */
    public static Restored restore(
            Path folder,
            Credential credential,
            VaultOptions options,
            Path file,
            LedgerChoice ledger,
            @Nullable RestorePlan agreed,
            Progress progress) {
        return new Restore(folder, options, ledger, progress)
                .run(file, RestoreKeys.of(folder, credential, options), agreed);
    }

    /** Salvages what is readable and sealed into a new vault with the same keys, and rebuilds its indexes. */
    public Repaired repair(Path newFolder, Progress progress) {
        caller.officer();
        return new Repair(services.folder(), services.keyring(), services.options(), progress).into(newFolder);
    }

    /** Every copy on record, oldest first. */
    public List<Copy> copies() {
        caller.inspector();
        return services.operations().copies().all();
    }

    /** Brings the ledger beside each backup up to date, as an erasure does. Returns the backups that are out of reach. */
    public List<Copy> updateLedgers() {
        caller.officer();
        return services.operations().copies().updateLedgers();
    }

    /** Deletes a copy inside the vault's folder. For any other, it records the officer's word that it is gone. */
    public void markDestroyed(String copyId) {
        services.operations()
                .copies()
                .destroy(caller.officer(), services.privacy().approvals(caller), copyId);
    }
}
