package dev.memwarden.engine.store;

import dev.memwarden.engine.files.KeyedHash;
import java.nio.file.Path;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Names the files, databases and hosts that memories come from. Everything else refers to them by opaque id. */
public final class SourceRegistry {
    /** A host with a key file of its own. */
    public static final String HOST = "host";
    /** An agent in a process that a person unlocked. */
    public static final String EMBEDDED = "embedded";
    /** An officer's own edits. */
    public static final String OFFICER = "officer";

    /** A source. Its name may be a file's, and so personal data. */
    public record Entry(String id, String kind, String name, Instant addedAt) {}

    private static final String SELECT = "SELECT id, kind, name, added_at FROM source";

    private final Database database;
    private final KeyedHash hash;
    private final Clock clock;

    public SourceRegistry(Database database, KeyedHash hash, Clock clock) {
        this.database = database;
        this.hash = hash;
        this.clock = clock;
    }

    /** The id that a source has or would get. It is the same for the same kind and name, also after a restore. */
    public String idOf(String kind, String name) {
        return hash.id("source", kind, name);
    }

    /** Returns the source's id, and adds it if it is new. */
    public String register(String kind, String name) {
        String id = idOf(kind, name);
        if (database.read(sql -> get(sql, id)).isEmpty()) {
            database.run(sql -> sql.update(
                    "INSERT OR IGNORE INTO source (id, kind, name, added_at) VALUES (?, ?, ?, ?)",
                    id,
                    kind,
                    name,
                    clock.instant()));
        }
        return id;
    }

    /** Whether the file at this real path was imported: by itself, in a folder, or as the log of a database. */
    public boolean isImportedFile(Path file) {
        String name = file.toString().replaceFirst("-(wal|shm|journal)$", "");
        // A file in an imported folder is registered under the folder's path and its own, joined by slashes.
        String within = "";
        for (Path at = Path.of(name); at != null; at = at.getParent()) {
            if (isImported(at + within)) {
                return true;
            }
            within = "/" + at.getFileName() + within;
        }
        return false;
    }

    /** By id, since an erasure may have blanked a part of the stored name. An archive is known by its members. */
    private boolean isImported(String name) {
        return database.read(sql -> sql.exists("""
                SELECT 1 FROM source_import WHERE id = ?1 UNION ALL
                SELECT 1 FROM source_part p JOIN source s ON s.id = p.source WHERE s.id = ?1 OR instr(s.name, ?2) = 1""", idOf("file", name), name + "/"));
    }

    /** The source of all that officers write. */
    public String officers() {
        return register(OFFICER, "Officers' edits");
    }

    public Optional<Entry> get(Sql sql, String id) {
        return sql.first(SELECT + " WHERE id = ?", SourceRegistry::entry, id);
    }

    public List<Entry> all(Sql sql) {
        return sql.list(SELECT + " ORDER BY added_at", SourceRegistry::entry);
    }

    private static Entry entry(ResultSet row) throws SQLException {
        return new Entry(row.getString(1), row.getString(2), row.getString(3), Instant.ofEpochMilli(row.getLong(4)));
    }
}
