package dev.memwarden.engine.backup;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.files.Destinations;
import dev.memwarden.engine.health.Spool;
import dev.memwarden.engine.integrity.Census;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.integrity.Verifier;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.Keys;
import dev.memwarden.engine.privacy.erasure.Recovery;
import dev.memwarden.engine.privacy.ledger.Ledger;
import dev.memwarden.engine.store.ChangeLog;
import dev.memwarden.engine.store.Connections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Ids;
import dev.memwarden.engine.store.Locations;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.wiring.Opening;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Builds the restored vault beside the one in place, applies what has happened since the backup, verifies it, and only
 * then swaps the database in one rename. The slot file in place stays, so revocations and new passphrases hold.
 */
final class Restore {
    private final Path folder;
    private final VaultOptions options;
    private final LedgerChoice ledgers;
    private final Progress progress;
    private boolean keepsReplaced = true;

    Restore(Path folder, VaultOptions options, LedgerChoice ledgers, Progress progress) {
        this.folder = folder;
        this.options = options;
        this.ledgers = ledgers;
        this.progress = progress;
    }

    Restored run(Path backup, RestoreKeys.Source source) {
        Locations.check(folder);
        if (!Opening.exists(folder)) {
            Destinations.claimFolder(folder, name -> Workspace.isWorkspace(name) || isLeftOfAVault(name));
        }
        Workspace.sweep(folder);
        try (Workspace unpacked = Workspace.in(folder);
                Workspace staging = Workspace.in(folder)) {
            progress.report("Checking the backup", 0, -1);
            Archive archive = Archive.read(backup, unpacked.folder());
            try (RestoreKeys keys = source.unlock(archive, unpacked.folder());
                    Database gate = new Database(folder, keys.keyring()::databaseKeys, options.journalSizeLimit())) {
                return gate.exclusively(() -> {
                    keys.keyring().reload();
                    Restored restored = build(archive, keys, unpacked.folder(), staging.folder());
                    progress.throwIfCancelled();
                    gate.disconnect();
                    swap(staging.folder(), keys);
                    return restored;
                });
            }
        } finally {
            if (!Opening.exists(folder)) {
                // Leaves a new folder empty, so that it can still be used for something else.
                Workspace.delete(folder.resolve("vault.lock"));
            }
        }
    }

    private Restored build(Archive archive, RestoreKeys keys, Path unpacked, Path staging) {
        Keyring keyring = keys.keyring();
        Path keysFolder = keys.inPlace() ? folder : unpacked;
        DatabaseFiles.copyIfPresent(keysFolder.resolve(KeySlots.FILE_NAME), staging.resolve(KeySlots.FILE_NAME));
        boolean ownLedger = stageLedger(keyring, unpacked, staging);
        progress.report("Unpacking the backup", 0, -1);
        try (Sql backup = Connections.open(unpacked.resolve(Database.FILE_NAME), keyring.everyDatabaseKey())) {
            DatabaseFiles.copy(
                    backup,
                    staging.resolve(Database.FILE_NAME),
                    keyring.databaseKeys().get(0));
        }
        try (Engine restored = Opening.bare(staging, keyring.in(staging), options);
                Engine old = keys.inPlace() ? openOld(keyring) : null) {
            long entry = restored.db().read(restored.audit()::head).number();
            CarryOver carried = new CarryOver(restored);
            if (old != null) {
                carried.registers(old);
            } else {
                carried.warnings.add("There was no vault here that could be read, so quarantines, restrictions, holds, "
                        + "requests and certificates are as they were at the time of the backup."
                        + (keys.inPlace() ? "" : " So are the keys: revoke again any that was revoked since."));
            }
            restored.db().run(sql -> {
                // Census reads at_entry, which must sort first.
                restored.audit()
                        .append(
                                sql,
                                Census.RESTORE,
                                archive.id(),
                                Map.of("at_entry", entry, "without_ledger", !ownLedger && ledgers.file() == null));
                Keys.recordGeneration(sql, restored.keyring());
                ChangeLog.startEpoch(sql);
            });
            if (old != null) {
                carried.decisions(old);
            }
            long erased = applyErasures(restored, unpacked, ownLedger ? null : old);
            keepsReplaced = old != null ? isAsClean(old, restored) : ledgers.file() == null || erased == 0;
            if (!keepsReplaced && Opening.exists(folder)) {
                carried.warnings.add(
                        "No copy of the replaced vault is kept, since it may hold people who were erased.");
            }
            Verification found = Verifier.run(restored, null, progress);
            if (!found.ok()) {
                throw Archive.damaged("what it holds does not verify ("
                        + found.problems().get(0).message() + ")");
            }
            return new Restored(
                    archive.at(),
                    found.memories(),
                    erased,
                    carried.quarantined,
                    carried.restricted,
                    carried.held,
                    List.copyOf(carried.warnings));
        }
    }

    /** Returns whether the vault's own ledger could be used. */
    private boolean stageLedger(Keyring keyring, Path unpacked, Path staging) {
        Path own = folder.resolve(Ledger.FILE_NAME);
        boolean sound = Ledger.problem(own, keyring).isEmpty();
        if (!sound && ledgers.file() == null && !ledgers.mayDoWithout()) {
            throw VaultException.badInput(
                    "This vault's erasure ledger is missing or damaged, so people erased since the backup would "
                            + "come back. Supply its latest export (--ledger), or choose to go on without one (--without-ledger).");
        }
        DatabaseFiles.copyIfPresent(
                sound ? own : unpacked.resolve(Ledger.FILE_NAME), staging.resolve(Ledger.FILE_NAME));
        return sound;
    }

    /** A vault that has lost its ledger may still know its erasures, and is asked. */
    private long applyErasures(Engine restored, Path unpacked, @Nullable Engine withoutLedger) {
        Ledger ledger = Ledger.of(restored);
        ledger.merge(unpacked.resolve(Ledger.FILE_NAME));
        Optional.ofNullable(ledgers.file()).ifPresent(ledger::merge);
        if (withoutLedger != null) {
            Path rebuilt = unpacked.resolve("rebuilt.ledger");
            try {
                Ledger.of(withoutLedger).stage(rebuilt);
                ledger.merge(rebuilt);
            } catch (VaultException unreadable) {
                // The officer has given another ledger, or has chosen to do without.
            }
        }
        return Recovery.of(restored).finish(progress);
    }

    /** Whether the old vault has completed every erasure that the restored one has. */
    private static boolean isAsClean(Engine old, Engine restored) {
        String count = "SELECT count(*) FROM ledger_entry";
        long erasures = restored.db().read(sql -> sql.number(count));
        try {
            return old.db()
                    .read(sql -> sql.number(count) >= erasures
                            && !sql.exists("SELECT 1 FROM erasure WHERE pending IS NOT NULL"));
        } catch (VaultException unreadable) {
            return erasures == 0;
        }
    }

    private @Nullable Engine openOld(Keyring keyring) {
        try {
            return Opening.bare(folder, keyring.in(folder), options);
        } catch (VaultException e) {
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
            return null;
        }
    }

    private void swap(Path staging, RestoreKeys keys) {

        if (Files.exists(folder.resolve(Database.FILE_NAME)) && !keys.replacesEmptyVault() && keepsReplaced) {
            keepReplaced(
                    Copies.replacedFolder(folder, Ids.random(), options.clock().instant()));
        }
        if (!keys.inPlace()) {
            // With no slot file, a restore that is cut short from here on can simply be run again.
            Workspace.delete(folder.resolve(KeySlots.FILE_NAME));
        }
        // Only a database too damaged to open still has these, and they were kept with it.
        Workspace.delete(folder.resolve(DatabaseFiles.WAL));
        Workspace.delete(folder.resolve(DatabaseFiles.SHARED_MEMORY));
        DatabaseFiles.moveVault(staging, folder);
    }

    private void keepReplaced(Path copy) {
        try (Workspace workspace = Workspace.in(folder)) {
            for (String name : List.of(Database.FILE_NAME, DatabaseFiles.WAL, Ledger.FILE_NAME, KeySlots.FILE_NAME)) {
                DatabaseFiles.copyIfPresent(folder.resolve(name), workspace.resolve(name));
            }
            DatabaseFiles.move(workspace.folder(), copy);
        }
    }

    private static boolean isLeftOfAVault(String name) {
        return name.startsWith("vault.")
                || name.startsWith("replaced-")
                || name.startsWith(Ledger.FILE_NAME)
                || name.equals(Spool.FILE_NAME);
    }
}
