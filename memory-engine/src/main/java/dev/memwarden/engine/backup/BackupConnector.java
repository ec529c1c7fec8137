package dev.memwarden.engine.backup;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Found;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Location;
import dev.memwarden.engine.connector.Opened;
import dev.memwarden.engine.connector.Part;
import dev.memwarden.engine.connector.Search;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.engine.connector.StoreFormat;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.files.Scratch;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.BackupReader;
import dev.memwarden.engine.wiring.Opening;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** Another Memwarden's backup. It is restored into a private folder, still encrypted, and read as a vault. */
public final class BackupConnector implements BackupReader {
    private static final String FORMAT = "Memwarden backup";

    private final VaultOptions options;

    public BackupConnector(VaultOptions options) {
        this.options = options;
    }

    /** Whether the file is a Memwarden backup. A vault's own files are not opened, since that would drop its locks. */
    public static boolean isBackup(Path file) {
        try {
            Path real = file.toRealPath();
            return Files.isRegularFile(real)
                    && !Database.carriesLocks(String.valueOf(real.getFileName()))
                    && BackupArchive.resembles(real);
        } catch (IOException missingOrPipe) {
            return false;
        }
    }

    @Override
    public boolean recognises(Path file) {
        return isBackup(file);
    }

    @Override
    public String kind() {
        return "backup";
    }

    @Override
    public List<StoreFormat> formats() {
        return List.of();
    }

    @Override
    public Found search(Location location, Search search) {
        return Found.unreached("It is another vault's backup, and so encrypted.");
    }

    @Override
    public Opened open(Location location, Progress progress) {
        char[] secret = location.secret();
        if (secret.length == 0) {
            throw new VaultException(
                    VaultException.Reason.WRONG_SECRET,
                    "A backup needs the passphrase or the recovery key of its own vault.");
        }
        Scratch scratch = new Scratch();
        try {
            Services other = unlock(
                    scratch,
                    location.path(),
                    secret,
                    options.withBackground(false).withProgress(progress),
                    progress);
            return Opened.of(new Restored(other), () -> {
                try (scratch) {
                    other.close();
                }
            });
        } catch (RuntimeException e) {
            scratch.close();
            if (e instanceof VaultException refusal && refusal.reason() == VaultException.Reason.DAMAGED) {
                return Opened.refusal(refusal.getMessage());
            }
            throw e;
        }
    }

    private record Restored(Services other) implements Part {
        @Override
        public void read(ImportOptions options, Consumer<String> format, Sink sink) {
            format.accept(FORMAT);

            other.db().read(sql -> {
                other.rows().each(sql, "NOT erasing ORDER BY row", row -> {
                    Memory memory = row.memory();
                    String place = "memory " + memory.id();
                    if (memory.source() == null) {
                        sink.skip("derived memory, which is derived again here");
                    } else if (!other.seals().intact(row)) {
                        sink.reject(place, "The memory's seal is broken: it was changed behind its vault's back.");
                    } else {
                        sink.accept(new Entry(draft(memory, options), place, List.of(), true));
                    }
                });
                return true;
            });
        }

        @Override
        public Optional<String> whyNotErasable(String format) {
            return Optional.of("Erase in the other vault, whose ledger then covers its backups.");
        }
    }

    /** What the other vault withholds is never served here either, and its officer is not this vault's. */
    private static Draft draft(Memory memory, ImportOptions options) {
        Draft draft = Draft.revising(memory, memory.text())
                .replacing(null)
                .withSourceId(memory.firstId())
                .withOrigin(
                        options.origin() == Origin.OFFICER
                                ? memory.origin()
                                : memory.origin().atMost(Origin.USER))
                .withLifecycle(
                        memory.state().withheld()
                                ? Status.DELETED
                                : memory.state().lifecycle());
        String earlierId = memory.sourceId();
        draft = earlierId == null ? draft : draft.withMetadata("source_id", earlierId);
        return memory.state().withheld() ? draft.withMetadata("status_in_backup", Texts.word(memory.status())) : draft;
    }

    private static Services unlock(Scratch scratch, Path file, char[] secret, VaultOptions options, Progress progress) {
        try (Credential passphrase = Credential.passphrase(secret.clone())) {
            return restore(scratch, file, passphrase, options, progress);
        } catch (VaultException refusal) {
            if (refusal.reason() != VaultException.Reason.WRONG_SECRET) {
                throw refusal;
            }
        }
        try (Credential recoveryKey = Credential.recoveryKey(secret.clone())) {
            return restore(scratch, file, recoveryKey, options, progress);
        } catch (VaultException refusal) {
            throw refusal.reason() == VaultException.Reason.WRONG_SECRET
                    ? new VaultException(
                            refusal.reason(),
                            "That is neither a passphrase nor the recovery key of the backup's vault.")
                    : refusal;
        }
    }

    private static Services restore(
            Scratch scratch, Path file, Credential credential, VaultOptions options, Progress progress) {
        try {
            Path folder = scratch.next();
            new Restore(folder, options, LedgerChoice.WITHOUT, progress)
                    .run(file, RestoreKeys.of(folder, credential, options), null);
            return Opening.open(folder, credential, options, BackupConnector::new);
        } catch (IOException e) {
            throw PrivateFiles.failure("unpack the backup", e);
        }
    }
}
