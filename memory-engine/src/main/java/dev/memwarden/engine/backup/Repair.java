package dev.memwarden.engine.backup;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.copies.Copies;
import dev.memwarden.engine.files.Destinations;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.files.Locations;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.integrity.RecordChecks;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.lifecycle.JobTriggers;
import dev.memwarden.engine.slots.SlotChanges;
import dev.memwarden.engine.store.ChangeLog;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.DatabaseFiles;
import dev.memwarden.engine.store.Migrations;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.TableCopier;
import dev.memwarden.engine.store.TableSeals;
import dev.memwarden.engine.wiring.Opening;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Builds a new vault from what is sound in a damaged one. The new one has the same id, keys and ledger. */
final class Repair {
    private final Path folder;
    private final Keyring keyring;
    private final VaultOptions options;
    private final Progress progress;

    Repair(Path folder, Keyring keyring, VaultOptions options, Progress progress) {
        this.folder = folder;
        this.keyring = keyring;
        this.options = options;
        this.progress = progress;
    }

    Repaired into(Path newFolder) {
        Destinations.requireOutsideVaults(newFolder);
        Locations.check(newFolder);
        if (!Files.exists(folder.resolve(Database.FILE_NAME))) {
            throw new VaultException(
                    VaultException.Reason.DAMAGED,
                    "The database file is gone, so nothing can be salvaged. Restore a backup.");
        }
        Destinations.claimFolder(newFolder, Workspace::isWorkspace);
        try (Workspace workspace = Workspace.in(newFolder);
                Database damaged = new Database(
                        folder,
                        keyring::databaseKeys,
                        options.journalSizeLimit(),
                        new TableSeals(new KeyedHash(keyring.sealKey()))::watch)) {
            // Taking the vault makes every process close it, which moves what is in the WAL into the pages.
            Repaired repaired = damaged.exclusively(() -> build(damaged, workspace.folder()));
            DatabaseFiles.moveVault(workspace.folder(), newFolder);
            return repaired;
        }
    }

    private Repaired build(Database damaged, Path staging) {
        keyring.reload();
        DatabaseFiles.copyIfPresent(folder.resolve(KeySlots.FILE_NAME), staging.resolve(KeySlots.FILE_NAME));
        // A damaged ledger is written again from the entries in the database.
        if (Ledger.problem(folder.resolve(Ledger.FILE_NAME), keyring).isEmpty()) {
            DatabaseFiles.copyIfPresent(folder.resolve(Ledger.FILE_NAME), staging.resolve(Ledger.FILE_NAME));
        }
        registerInOriginal(damaged);
        createDatabase(staging, formatOf(damaged));
        try (Services target = Opening.asItIs(staging, keyring.in(staging), options, BackupConnector::new)) {
            Salvage salvage = new Salvage(
                    damaged,
                    target.keyring(),
                    target.rows(),
                    target.seals(),
                    target.audit(),
                    options.clock(),
                    progress);
            TableCopier.loosely(
                    target.db(),
                    sql -> salvage.run(sql, target.privacy().ledger().exists()));
            Opening.upgrade(target);
            target.paths().indexer().rebuild(progress);
            long withheld = target.db().write(sql -> mendLineage(target, sql));
            target.db().run(sql -> {
                String original = Ids.random();
                Copies.register(
                        sql,
                        original,
                        Copy.Kind.DAMAGED_ORIGINAL,
                        target.clock().instant());
                SlotChanges.recordGeneration(sql, target.keyring());
                ChangeLog.startEpoch(sql);
                target.audit()
                        .append(
                                sql,
                                "vault.repair",
                                original,
                                Map.of("lost", salvage.lostMemories, "lost_entries", salvage.lostAuditEntries));
            });
            target.privacy().recovery().finish(progress);
            queueForConsolidation(target);
            Verification verification = target.operations().verifier().run(null, progress);
            return new Repaired(
                    verification.memories(),
                    salvage.lostMemories,
                    withheld,
                    List.copyOf(salvage.incompleteTables),
                    salvage.lostAuditEntries,
                    verification);
        }
    }

    /** Lost facts and summaries are derived again. Those that were salvaged are recognised and kept. */
    private static void queueForConsolidation(Services target) {
        JobTriggers triggers = target.knowledge().jobTriggers();
        target.db()
                .run(sql -> target.rows()
                        .each(sql, "kind IN ('turn', 'note') AND NOT erasing", row -> triggers.stored(sql, row)));
    }

    /** What is salvaged is put into the format that it had, and upgraded from there. */
    private static int formatOf(Database damaged) {
        try {
            long format = damaged.read(Migrations::format);
            return format >= 1 && format < Migrations.FORMAT ? (int) format : Migrations.FORMAT;
        } catch (VaultException unreadable) {
            return Migrations.FORMAT;
        }
    }

    private void createDatabase(Path staging, int format) {
        try (Database empty = new Database(staging, keyring::databaseKeys, options.journalSizeLimit())) {
            PrivateFiles.touch(staging.resolve(Database.FILE_NAME));
            Migrations.create(empty, format);
        } catch (IOException e) {
            throw PrivateFiles.failure("create the new vault", e);
        }
    }

    /** The original may stay in use, so it must know of the new copy, if it can still take a row. */
    private void registerInOriginal(Database damaged) {
        String id = Ids.random();
        try {
            damaged.run(sql ->
                    Copies.register(sql, id, Copy.Kind.REPAIRED, options.clock().instant()));
        } catch (VaultException tooDamaged) {
            // Then it cannot certify an erasure either.
        }
        damaged.disconnect();
    }

    /** Without its links, a derived memory would outlive the erasure or quarantine of its source. */
    private static long mendLineage(Services target, Sql sql) {
        long withheld = 0;
        for (long row : RecordChecks.miscounted(sql)) {
            boolean supported = sql.exists("SELECT 1 FROM link WHERE child = ? AND relation = 'supports'", row);
            target.states().change(sql, row, state -> supported ? state : state.withLifecycle(Status.DELETED));
            withheld += supported ? 0 : 1;
        }
        return withheld;
    }
}
