package dev.memwarden.engine.ledger;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.files.ProtectedFile;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.DatabaseFiles;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The list of erasures that stands outside the database, so that restoring an older database cannot undo them. */
public final class Ledger {
    public static final String FILE_NAME = DatabaseFiles.LEDGER;

    /** The file's length when the database last held all of it, so that opening need not read it. */
    private static final String APPLIED_LENGTH = "privacy.ledger_length";

    private final LedgerFile format;
    private final Path file;
    private final String vaultId;

    private final Database db;
    private final AuditChain audit;
    private final OutputFiles outputs;

    public Ledger(Database db, AuditChain audit, OutputFiles outputs, Keyring keyring, Path folder) {
        this.db = db;
        this.audit = audit;
        this.outputs = outputs;
        vaultId = keyring.vaultId();
        format = new LedgerFile(new KeyedHash(keyring.ledgerKey()), vaultId);
        file = folder.resolve(FILE_NAME);
    }

    public boolean exists() {
        return Files.exists(file);
    }

    /** Whether the vault has ever had a ledger. One that has, and has none now, has lost it. */
    public boolean begun() {
        return db.read(sql -> Settings.get(sql, APPLIED_LENGTH)).isPresent();
    }

    /** Whether the database is known to hold every entry of the file. */
    public boolean inStep() {
        return exists() && db.read(sql -> Settings.get(sql, APPLIED_LENGTH)).equals(Optional.of(length()));
    }

    /** The file's entries that the database has not applied, oldest first. */
    public List<LedgerEntry> unapplied() {
        Set<String> applied = Set.copyOf(db.read(Ledger::applied));
        return onFile().stream()
                .filter(body -> !applied.contains(body))
                .map(LedgerEntry::fromJson)
                .toList();
    }

    /** Syncs the entry to the file, and then applies it to the suppression list. A second call changes nothing. */
    public void append(Sql sql, LedgerEntry entry) {
        if (!sql.exists("SELECT 1 FROM ledger_entry WHERE id = ?", entry.id())) {
            Optional<String> written = onFile().stream()
                    .filter(body -> LedgerEntry.fromJson(body).id().equals(entry.id()))
                    .findFirst();
            sql.update(
                    "INSERT INTO ledger_entry (id, body) VALUES (?, ?)", entry.id(), written.orElseGet(entry::toJson));
            SuppressionList.apply(sql, entry);
        }
        rewrite(sql, List.of());
    }

    /** Makes the file hold all that the database has applied, creating it if need be. */
    public void mend() {
        db.run(sql -> rewrite(sql, List.of()));
    }

    /** Adds the entries of another copy of this vault's ledger. They are applied by {@code Recovery}. */
    public void merge(Path other) {
        List<String> bodies = format.read(other, VaultException.Reason.BAD_INPUT);
        db.run(sql -> rewrite(sql, bodies));
    }

    /** Writes a checked copy, and returns the number of entries. */
    public int export(Caller.Inspector inspector, Path copy) {
        return db.write(inspector, sql -> {
            List<String> bodies = union(onFile(), applied(sql), List.of());
            var ledger = new ProtectedFile(ProtectedFile.Kind.LEDGER, vaultId, bodies.size());
            outputs.write(copy, ledger, format.text(bodies));
            audit.append(sql, "privacy.ledger_export", "", Map.of("entries", bodies.size()));
            return bodies.size();
        });
    }

    /** Writes a copy for the vault's own work. It may lie in the vault's folder, where no export can. */
    public void stage(Path copy) {
        format.write(copy, union(onFile(), db.read(Ledger::applied), List.of()));
    }

    /** Adds this vault's entries to a copy, and keeps any that only the copy has. It refuses any other file. */
    public void update(Path copy) {
        List<String> theirs = Files.exists(copy) ? format.read(copy, VaultException.Reason.BAD_INPUT) : List.of();
        List<String> bodies = union(theirs, onFile(), db.read(Ledger::applied));
        if (bodies.size() > theirs.size() || !Files.exists(copy)) {
            format.write(copy, bodies);
        }
    }

    /** The ids of a copy's entries that this vault has not applied. */
    public List<String> unknownIn(Path copy) {
        Set<String> applied = Set.copyOf(db.read(Ledger::applied));
        return format.read(copy, VaultException.Reason.BAD_INPUT).stream()
                .filter(body -> !applied.contains(body))
                .map(body -> LedgerEntry.fromJson(body).id())
                .toList();
    }

    /** When the file's latest entry was made. */
    public Optional<Instant> latest() {
        return onFile().stream().map(body -> LedgerEntry.fromJson(body).at()).max(Instant::compareTo);
    }

    /** What is wrong with a ledger file of this keyring's vault, if it is missing, damaged or another vault's. */
    public static Optional<String> problem(Path file, Keyring keyring) {
        try {
            new LedgerFile(new KeyedHash(keyring.ledgerKey()), keyring.vaultId())
                    .read(file, VaultException.Reason.BAD_INPUT);
            return Optional.empty();
        } catch (VaultException broken) {
            return Optional.of(broken.getMessage());
        }
    }

    /** What is wrong with the file, in words; nothing if it is whole and holds every erasure. */
    public List<String> problems() {
        try {
            if (!exists()) {
                return begun() ? List.of("The erasure ledger is missing.") : List.of();
            }
            List<String> applied = db.read(Ledger::applied);
            return Set.copyOf(onFile()).containsAll(applied)
                    ? List.of()
                    : List.of("The erasure ledger lacks some erasures.");
        } catch (VaultException broken) {
            return List.of(broken.getMessage());
        }
    }

    private void rewrite(Sql sql, List<String> more) {
        List<String> before = onFile();
        List<String> applied = applied(sql);
        List<String> bodies = union(before, applied, more);
        if (!exists() || bodies.size() > before.size()) {
            format.write(file, bodies);
        }
        Settings.put(sql, APPLIED_LENGTH, bodies.size() == applied.size() ? length() : "behind");
    }

    private List<String> onFile() {
        return exists() ? format.read(file, VaultException.Reason.DAMAGED) : List.of();
    }

    private String length() {
        return Long.toString(file.toFile().length());
    }

    private static List<String> applied(Sql sql) {
        return sql.list("SELECT body FROM ledger_entry ORDER BY number", row -> row.getString(1));
    }

    private static List<String> union(List<String> first, List<String> second, List<String> third) {
        return Stream.of(first, second, third).flatMap(List::stream).distinct().toList();
    }
}
