package dev.memwarden.readers.erase;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.LangGraph;
import dev.memwarden.readers.format.Mem0History;
import dev.memwarden.readers.format.Mem0Store;
import dev.memwarden.readers.format.checkpoint.CheckpointTables;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.input.SqliteFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Deletes rows in one transaction, which began before they were read. A locator is a table, then a key. */
final class DatabaseCleaning implements Eraser {
    private final List<ForeignDatabase> databases = new ArrayList<>();
    private final Set<String> touched = new LinkedHashSet<>();

    private final List<QdrantLock> locks = new ArrayList<>();
    private final Mem0Cleaning mem0 = new Mem0Cleaning(databases, touched);
    private final List<String> unreached = new ArrayList<>();
    private final Set<String> erasedIds = new HashSet<>();
    private Background background = new Background(Set.of(), Set.of(), Set.of());

    private DatabaseCleaning() {}

    static DatabaseCleaning ofFiles(Path file, List<Path> companions) {
        DatabaseCleaning cleaning = new DatabaseCleaning();
        List<Path> files = Stream.concat(Stream.of(file), companions.stream()).toList();
        try {
            files.stream()
                    .flatMap(each -> Mem0Files.qdrantRootOf(each).stream())
                    .distinct()
                    .forEach(root -> cleaning.locks.add(QdrantLock.take(root)));
            files.forEach(each -> cleaning.begin(SqliteFiles.forErasing(each)));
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
    public void know(Background known) {
        background = known;
        erasedIds.addAll(known.erasedIds());
        known.tables().stream().filter(main()::has).forEach(touched::add);
    }

    @Override
    public void remove(List<Entry> records, Consumer<Consumer<Entry>> others) {
        Map<String, List<List<String>>> byTable = records.stream()
                .map(Entry::locator)
                .distinct()
                .collect(Collectors.groupingBy(locator -> locator.get(0), LinkedHashMap::new, Collectors.toList()));
        for (CheckpointTables tables : CheckpointTables.in(main())) {
            Optional.ofNullable(byTable.remove(tables.name()))
                    .ifPresent(locators -> CheckpointCleaning.remove(tables, locators, others, touched));
        }
        byTable.forEach((table, locators) -> {
            boolean history = Mem0History.tableOf(main()).equals(Optional.of(table));
            if (history || Mem0Store.tablesOf(main()).contains(table)) {
                Set<String> ids =
                        locators.stream().map(locator -> locator.get(1)).collect(Collectors.toSet());
                mem0.remove(ids, history ? background.keptIds() : Set.of());
                erasedIds.addAll(ids);
            } else {
                locators.forEach(locator -> removeRow(table, locator.subList(1, locator.size())));
            }
        });
        mem0.cleanEntities(erasedIds, Leftovers.NONE);
    }

    @Override
    public void scrub(Leftovers leftovers) {
        mem0.cleanEntities(erasedIds, leftovers);
        mem0.scrub(leftovers);
        CheckpointTables.in(main()).forEach(tables -> CheckpointScrubbing.scrub(tables, leftovers, touched));
        LangGraph.storesOf(main()).forEach(store -> removeStrayVectors(store, leftovers));
        if (!main().isServer()) {
            databases.forEach(database -> SearchIndexes.rebuild(database, leftovers));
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
        if (!main().isServer()) {
            compactFiles();
            return List.of("Snapshots of the disk, and its free space.");
        }
        unreached.addAll(ServerCompaction.run(main(), withRelated(touched), mayLock));
        return List.of("The server's write-ahead log and its archive, its replicas and its backups.");
    }

    @Override
    public List<String> unreached() {
        return List.copyOf(unreached);
    }

    @Override
    public void close() {
        try {
            databases.forEach(ForeignDatabase::close);
        } finally {
            locks.forEach(QdrantLock::close);
        }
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

    /** SQLite deletes an item's vectors with it only where foreign keys are switched on. */
    private void removeStrayVectors(String store, Leftovers leftovers) {
        String vectors = store + "_vectors";
        if (main().has(vectors, "prefix", "key")) {
            main()
                    .list("SELECT DISTINCT prefix, key FROM " + main().quoted(vectors)
                            + " v WHERE NOT EXISTS (SELECT 1 FROM " + main().quoted(store)
                            + " s WHERE s.prefix = v.prefix AND s.key = v.key)")
                    .stream()
                    .map(row -> List.of(JsonValues.text(row, "prefix"), JsonValues.text(row, "key")))
                    .filter(key -> leftovers.names(String.join(" / ", key)))
                    .forEach(key -> delete(main(), vectors, List.of("prefix", "key"), key));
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

    private void compactFiles() {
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
            unreached.add("The database's free pages and log: it was in use and could not be compacted.");
        }
    }

    /** The other program's own deletions leave dead rows too, in all the tables of a store. */
    private Set<String> withRelated(Set<String> tables) {
        Set<String> all = new TreeSet<>(tables);
        CheckpointTables.in(main()).stream()
                .map(CheckpointTables::all)
                .filter(saver -> !Collections.disjoint(saver, tables))
                .forEach(all::addAll);
        tables.stream()
                .flatMap(table -> Stream.of(table + "_entities", table + "_vectors"))
                .filter(table -> Mem0Store.tablesOf(main()).contains(table) || main().has(table, "prefix", "key"))
                .forEach(all::add);
        return all;
    }
}
