package dev.memwarden.engine.sources.erase;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.sources.format.Content;
import dev.memwarden.engine.sources.format.Entry;
import dev.memwarden.engine.sources.format.LangGraph;
import dev.memwarden.engine.sources.format.LangGraphCheckpoints;
import dev.memwarden.engine.sources.format.Mem0History;
import dev.memwarden.engine.sources.format.Mem0Store;
import dev.memwarden.engine.sources.input.ForeignDatabase;
import dev.memwarden.engine.sources.input.JsonValues;
import dev.memwarden.engine.sources.input.SqliteFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Deletes rows in one transaction, which began before they were read. A locator is a table, then a key. */
final class DatabaseCleaning implements Cleaning {
    private final List<ForeignDatabase> databases = new ArrayList<>();
    private final Set<String> touched = new LinkedHashSet<>();

    private DatabaseCleaning() {}

    static DatabaseCleaning ofFiles(Path file, List<Path> companions) {
        DatabaseCleaning cleaning = new DatabaseCleaning();
        try {
            Stream.concat(Stream.of(file), companions.stream())
                    .forEach(each -> cleaning.begin(SqliteFiles.forErasing(each)));
        } catch (RuntimeException e) {
            cleaning.close();
            throw e;
        }
        return cleaning;
    }

    static DatabaseCleaning ofServer(ForeignDatabase database) {
        DatabaseCleaning cleaning = new DatabaseCleaning();
        cleaning.databases.add(database);
        return cleaning;
    }

    @Override
    public Content content() {
        return Content.of(main());
    }

    @Override
    public boolean hasStableIds() {
        return true;
    }

    @Override
    public void remove(List<Entry> records, Consumer<Consumer<Entry>> others) {
        Set<String> mem0Ids = new HashSet<>();
        List<List<String>> messages = new ArrayList<>();
        for (List<String> locator :
                records.stream().map(Entry::locator).distinct().toList()) {
            String table = locator.get(0);
            if (Mem0Store.tablesOf(main()).contains(table)
                    || Mem0History.tableOf(main()).equals(Optional.of(table))) {
                mem0Ids.add(locator.get(1));
            } else if (!main().isServer() && table.equals(LangGraphCheckpoints.TABLE)) {
                messages.add(locator);
            } else {
                removeRow(table, locator.subList(1, locator.size()));
            }
        }
        if (!mem0Ids.isEmpty()) {
            databases.forEach(database -> removeFromMem0(database, mem0Ids));
        }
        if (!messages.isEmpty()) {
            CheckpointCleaning.remove(main(), messages, others);
        }
    }

    /** The companions first, so that a crash in between leaves the source itself, and so its duty, as it was. */
    @Override
    public void commit() {
        for (int at = databases.size() - 1; at >= 0; at--) {
            databases.get(at).commit();
        }
    }

    @Override
    public List<String> compact(boolean mayLock) {
        return main().isServer() ? compactServer(mayLock) : compactFiles();
    }

    @Override
    public void close() {
        databases.forEach(ForeignDatabase::close);
    }

    private ForeignDatabase main() {
        return databases.get(0);
    }

    private void begin(ForeignDatabase database) {
        databases.add(database);
        database.execute("BEGIN IMMEDIATE");
    }

    private void removeRow(String table, List<String> key) {
        List<String> columns = main().primaryKey(table);
        if (LangGraph.storesOf(main()).contains(table)) {
            columns = List.of("prefix", "key");
            if (main().has(table + "_vectors", "prefix", "key")) {
                delete(main(), table + "_vectors", columns, key);
            }
        } else if (!main().isServer() && table.equals(Mem0History.MESSAGES)) {
            columns = List.of("id");
        }
        if (columns.isEmpty()) {
            throw VaultException.badInput(
                    "The table has no primary key, so its rows cannot be told apart. Use the work list.");
        }
        if (delete(main(), table, columns, key) == 0) {
            throw new VaultException(
                    VaultException.Reason.CONFLICT, "The database kept a row that it was told to delete.");
        }
    }

    private void removeFromMem0(ForeignDatabase database, Set<String> ids) {
        Mem0History.tableOf(database)
                .ifPresent(table -> ids.forEach(id -> delete(database, table, List.of("memory_id"), List.of(id))));
        for (String table : Mem0Store.tablesOf(database)) {
            ids.forEach(id -> delete(database, table, List.of("id"), List.of(id)));
            String entities = "SELECT id, payload FROM " + database.quoted(table)
                    + " WHERE CAST(payload AS TEXT) LIKE '%linked%'";
            database.list(entities).forEach(row -> unlink(database, table, row, ids));
        }
    }

    /** An entity's row holds a fragment of a name, and goes with the last memory that it was drawn from. */
    private void unlink(ForeignDatabase database, String table, JsonNode row, Set<String> ids) {
        JsonNode payload = JsonValues.parsed(row.path("payload"));
        if (Mem0Store.linksOf(payload) instanceof ArrayNode links
                && links.valueStream().map(JsonValues::text).anyMatch(ids::contains)) {
            links.removeIf(id -> ids.contains(JsonValues.text(id)));
            if (links.isEmpty()) {
                delete(database, table, List.of("id"), List.of(JsonValues.text(row, "id")));
            } else {
                database.execute(
                        "UPDATE " + database.quoted(table) + " SET payload = ? WHERE id = ?",
                        payload.toString(),
                        JsonValues.text(row, "id"));
            }
        }
    }

    private int delete(ForeignDatabase database, String table, List<String> columns, List<String> values) {
        String condition = columns.stream()
                .map(column -> ForeignDatabase.quote(column) + " = ?")
                .collect(Collectors.joining(" AND "));
        int deleted =
                database.execute("DELETE FROM " + database.quoted(table) + " WHERE " + condition, values.toArray());
        if (deleted > 0) {
            touched.add(table);
        }
        return deleted;
    }

    private List<String> compactFiles() {
        List<String> caveats = new ArrayList<>(List.of("Snapshots of the disk, and its free space."));
        boolean compacted = true;
        for (ForeignDatabase database : databases) {
            try {
                database.execute("VACUUM");
                compacted &= !JsonValues.isSet(
                        database.list("PRAGMA wal_checkpoint(TRUNCATE)").get(0).path("busy"));
            } catch (ForeignDatabase.Failure busy) {
                compacted = false;
            }
        }
        if (!compacted) {
            caveats.add("The database's free pages and log: it was in use and could not be compacted.");
        }
        return caveats;
    }

    private List<String> compactServer(boolean mayLock) {
        boolean rewritten = mayLock;
        for (String table : touched) {
            String quoted = main().quoted(table);
            String file = "SELECT pg_relation_filenode(CAST(? AS regclass)) AS node";
            try {
                List<ObjectNode> before = main().list(file, quoted);
                main().execute((mayLock ? "VACUUM (FULL, ANALYZE) " : "VACUUM (ANALYZE) ") + quoted);
                // The server only warns a user who does not own the table, so look whether it has a new file.
                rewritten &= !main().list(file, quoted).equals(before);
            } catch (ForeignDatabase.Failure refused) {
                rewritten = false;
            }
        }
        String archive = "The server's write-ahead log and its archive, its replicas and its backups.";
        return rewritten
                ? List.of(archive)
                : List.of(archive, "Deleted rows in the table's files, until VACUUM FULL rewrites them.");
    }
}
