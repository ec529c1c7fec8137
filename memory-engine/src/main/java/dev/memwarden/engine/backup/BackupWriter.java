package dev.memwarden.engine.backup;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.copies.Copies;
import dev.memwarden.engine.files.Destinations;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.files.ProtectedFile;
import dev.memwarden.engine.files.Workspace;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.DatabaseFiles;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Opening;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** Writes a backup from one snapshot, without holding up the hosts, and verifies it before it takes its name. */
final class BackupWriter {

    private final String id = Ids.random();
    private final Instant at;
    private final Path folder;
    private final Database db;
    private final Keyring keyring;
    private final AuditChain audit;
    private final VaultOptions options;
    private final Progress progress;

    BackupWriter(Path folder, Database db, Keyring keyring, AuditChain audit, VaultOptions options, Progress progress) {
        this.folder = folder;
        this.db = db;
        this.keyring = keyring;
        this.audit = audit;
        this.options = options;
        this.progress = progress;
        this.at = Instant.ofEpochMilli(options.clock().millis());
    }

    Backup write(Caller.Officer officer, OutputFiles outputs, Path file) {
        String vault = keyring.vaultId();
        ProtectedFile backup = ProtectedFile.newest(ProtectedFile.Kind.BACKUP, vault);
        Path ledger = Copies.ledgerBeside(file);
        outputs.check(file, backup);
        if (Files.exists(file)
                && !(Files.isRegularFile(file) && (file.toFile().length() == 0 || BackupArchive.resembles(file)))) {
            throw VaultException.badInput("Something that is not a backup is already there. Choose another name.");
        }
        try (Workspace workspace = Workspace.in(folder)) {
            // Registered first, so that an erasure that ends meanwhile lists it, and so does the backup itself.
            db.run(sql -> Copies.registerBackup(sql, id, at, file));
            BackupArchive archive = verifiedCopy(workspace);
            Path entries = workspace.resolve(Ledger.FILE_NAME);
            ProtectedFile ledgerCopy = ProtectedFile.of(entries).orElseThrow();
            outputs.check(ledger, ledgerCopy);
            progress.report("Writing the backup", 0, -1);
            PrivateFiles.replace(
                    Destinations.real(file), out -> archive.write(workspace.folder(), out, keyring), written -> {
                        BackupArchive.read(written, null);
                        db.run(
                                officer,
                                sql -> audit.append(sql, "backup.write", id, Map.of("memories", archive.memories())));
                        outputs.write(ledger, ledgerCopy, out -> Files.copy(entries, out));
                    });

            return new Backup(id, at, archive.memories(), file.toFile().length(), ledger);
        } catch (IOException e) {
            throw abandon(PrivateFiles.failure("write the backup", e));
        } catch (VaultException e) {
            throw abandon(e);
        }
    }

    private BackupArchive verifiedCopy(Workspace workspace) {
        progress.report("Copying the vault", 0, -1);
        snapshot(workspace);
        if (Ledger.problem(workspace.resolve(Ledger.FILE_NAME), keyring).isPresent()) {
            // Losing the ledger is no reason to go without a backup: the database holds its entries too.
            Workspace.delete(workspace.resolve(Ledger.FILE_NAME));
        }
        BackupArchive archive;
        try (Services copy =
                Opening.bare(workspace.folder(), keyring.in(workspace.folder()), options, BackupConnector::new)) {
            copy.privacy().ledger().mend();
            Verification found = copy.operations().verifier().run(null, progress);
            if (!found.ok()) {
                throw new VaultException(
                        VaultException.Reason.DAMAGED,
                        "No backup was written, because the copy does not verify: "
                                + found.problems().get(0).message() + " Run \"memwarden verify\".");
            }
            archive = new BackupArchive(id, keyring.vaultId(), at, found.memories(), keyring.fingerprint());
        }
        progress.throwIfCancelled();
        return archive;
    }

    /** The open read keeps a rotation out. The files are copied last, so that neither is behind the database. */
    private void snapshot(Workspace workspace) {
        Path database = folder.resolve(Database.FILE_NAME);
        db.read(present -> {
            List<byte[]> keys = keyring.databaseKeys();
            try (Sql reader = CipherConnections.open(database, keys)) {
                DatabaseFiles.copy(reader, workspace.resolve(Database.FILE_NAME), keys.get(0));
            }
            return db.maintain(locked -> {
                for (String part : List.of(KeySlots.FILE_NAME, Ledger.FILE_NAME)) {
                    DatabaseFiles.copyIfPresent(folder.resolve(part), workspace.resolve(part));
                }
                return true;
            });
        });
    }

    private VaultException abandon(VaultException failure) {
        try {
            db.run(sql -> sql.update("DELETE FROM vault_copy WHERE id = ?", id));
        } catch (VaultException alsoFailed) {
            failure.addSuppressed(alsoFailed);
        }
        return failure;
    }
}
