package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.readers.erase.Databases;
import dev.memwarden.readers.erase.TableCleaner;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Erases in LangGraph's stores, with their vectors, and in its checkpoints. */
public final class LangGraphCleaning implements TableCleaner {
    private static final List<String> KEY = List.of("prefix", "key");

    private final Databases databases;
    private final ForeignDatabase database;

    public LangGraphCleaning(Databases databases) {
        this.databases = databases;
        this.database = databases.main();
    }

    @Override
    public void remove(
            Map<String, List<List<String>>> byTable, Consumer<Consumer<Entry>> others, Eraser.Background known) {
        for (CheckpointTables tables : CheckpointTables.in(database)) {
            Optional.ofNullable(byTable.remove(tables.name()))
                    .ifPresent(locators -> CheckpointCleaning.remove(tables, locators, others, databases.touched()));
        }
        for (String store : LangGraph.storesOf(database)) {
            for (List<String> locator : Objects.requireNonNullElse(byTable.remove(store), List.<List<String>>of())) {
                List<String> key = locator.subList(1, locator.size());
                if (database.has(store + "_vectors", "prefix", "key")) {
                    databases.delete(store + "_vectors", KEY, key);
                }
                databases.deleteRecord(store, KEY, key);
            }
        }
    }

    @Override
    public void scrub(Leftovers leftovers) {
        CheckpointTables.in(database)
                .forEach(tables -> CheckpointScrubbing.scrub(tables, leftovers, databases.touched()));
        LangGraph.storesOf(database).forEach(store -> removeStrayVectors(store, leftovers));
    }

    @Override
    public Stream<String> relatedTo(Set<String> tables) {
        return Stream.concat(
                CheckpointTables.in(database).stream()
                        .map(CheckpointTables::all)
                        .filter(saver -> !Collections.disjoint(saver, tables))
                        .flatMap(Collection::stream),
                tables.stream().map(table -> table + "_vectors").filter(table -> database.has(table, "prefix", "key")));
    }

    /** SQLite deletes an item's vectors with it only where foreign keys are switched on. */
    private void removeStrayVectors(String store, Leftovers leftovers) {
        String vectors = store + "_vectors";
        if (database.has(vectors, "prefix", "key")) {
            database
                    .list("SELECT DISTINCT prefix, key FROM " + database.quoted(vectors)
                            + " v WHERE NOT EXISTS (SELECT 1 FROM " + database.quoted(store)
                            + " s WHERE s.prefix = v.prefix AND s.key = v.key)")
                    .stream()
                    .map(row -> List.of(JsonValues.text(row, "prefix"), JsonValues.text(row, "key")))
                    .filter(key -> leftovers.names(String.join(" / ", key)))
                    .forEach(key -> databases.delete(vectors, KEY, key));
        }
    }
}
