package dev.memwarden.readers.mem0;

import dev.memwarden.engine.connector.Entry;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.readers.erase.Databases;
import dev.memwarden.readers.erase.TableCleaner;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.mem0.Mem0Store.Point;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Erases in Mem0's store, entities and history, which may lie in several databases. */
public final class Mem0Cleaning implements TableCleaner {
    private static final List<String> LEMMAS = List.of("text_lemmatized", "textLemmatized");
    private static final List<String> HISTORY_TEXTS =
            List.of("old_memory", "previous_value", "new_memory", "new_value");

    private record Row(ForeignDatabase database, String table, Point point) {}

    private final Databases databases;
    private final Set<String> erased = new HashSet<>();

    public Mem0Cleaning(Databases databases) {
        this.databases = databases;
    }

    @Override
    public void remove(
            Map<String, List<List<String>>> byTable, Consumer<Consumer<Entry>> others, Eraser.Background known) {
        ForeignDatabase main = databases.main();
        erased.addAll(known.erasedIds());
        for (String table : List.copyOf(byTable.keySet())) {
            boolean history = Mem0History.tableOf(main).equals(Optional.of(table));
            if (history || Mem0Store.tablesOf(main).contains(table)) {
                Set<String> ids = byTable.remove(table).stream()
                        .map(locator -> locator.get(1))
                        .collect(Collectors.toSet());
                remove(ids, history ? known.keptIds() : Set.of());
                erased.addAll(ids);
            } else if (!main.isServer() && table.equals(Mem0History.MESSAGES)) {
                byTable.remove(table)
                        .forEach(locator -> databases.deleteRecord(table, List.of("id"), List.of(locator.get(1))));
            }
        }
        cleanEntities(Leftovers.NONE);
    }

    @Override
    public Stream<String> relatedTo(Set<String> tables) {
        return tables.stream().map(table -> table + "_entities").filter(Mem0Store.tablesOf(databases.main())::contains);
    }

    /** Those that are spared lose their history, and stay in the store. */
    private void remove(Set<String> ids, Set<String> spared) {
        for (ForeignDatabase database : databases.all()) {
            Mem0History.tableOf(database)
                    .ifPresent(table ->
                            ids.forEach(id -> database.execute("DELETE FROM " + table + " WHERE memory_id = ?", id)));
        }
        rows(point -> !point.isEntity() && ids.contains(point.id()) && !spared.contains(point.id()))
                .forEach(this::delete);
    }

    /** An entity holds a fragment of a name. It goes with the last memory that it was drawn from. */
    private void cleanEntities(Leftovers leftovers) {
        List<Row> entities =
                rows(point -> point.isEntity() && (links(point).anyMatch(erased::contains) || names(point, leftovers)));
        Set<String> linked = entities.stream().flatMap(row -> links(row.point)).collect(Collectors.toSet());
        Map<String, String> live = new HashMap<>();
        rows(point -> !point.isEntity() && linked.contains(point.id()))
                .forEach(row -> live.put(row.point.id(), row.point.text().toLowerCase(Locale.ROOT)));
        for (Row row : entities) {
            List<String> texts =
                    links(row.point).map(live::get).filter(Objects::nonNull).toList();
            String name = row.point.text().toLowerCase(Locale.ROOT);
            boolean mustBeSaid = names(row.point, leftovers)
                    || links(row.point).anyMatch(id -> erased.contains(id) && live.containsKey(id));
            if (texts.stream().noneMatch(text -> !mustBeSaid || text.contains(name))) {
                delete(row);
            } else if (row.point.links() instanceof ArrayNode links
                    && !links(row.point).allMatch(live::containsKey)) {
                links.removeIf(id -> !live.containsKey(JsonValues.text(id)));
                save(row);
            }
        }
    }

    @Override
    public void scrub(Leftovers leftovers) {
        cleanEntities(leftovers);
        rows(point -> LEMMAS.stream().anyMatch(field -> leftovers.names(JsonValues.text(point.payload(), field))))
                .forEach(this::renewLemmas);
        for (ForeignDatabase database : databases.all()) {
            Mem0History.tableOf(database).ifPresent(table -> {
                scrubHistory(database, table, leftovers);
                scrubMessages(database, leftovers);
            });
        }
    }

    /** The copy for the keyword search can outlive the words that it was made from. */
    private void renewLemmas(Row row) {
        String words = row.point.text().toLowerCase(Locale.ROOT);
        ObjectNode payload = (ObjectNode) row.point.payload();
        for (String field : LEMMAS) {
            if (Stream.of(JsonValues.text(payload, field).split("[^\\p{L}]+"))
                    .anyMatch(word -> !words.contains(
                            word.substring(0, Math.min(2, word.length())).toLowerCase(Locale.ROOT)))) {
                payload.put(field, words);
                save(row);
            }
        }
    }

    /** A row that loses one text keeps the other, which may be someone else's memory as it is now. */
    private static void scrubHistory(ForeignDatabase database, String table, Leftovers leftovers) {
        List<String> texts = HISTORY_TEXTS.stream()
                .filter(column -> database.has(table, column))
                .toList();
        List<Runnable> changes = new ArrayList<>();
        database.each("SELECT rowid AS position, * FROM " + table, row -> {
            String position = JsonValues.text(row, "position");
            boolean theirs = leftovers.names(JsonValues.text(row, "actor_id"));
            List<String> filled = texts.stream()
                    .filter(column -> JsonValues.first(row, column) != null)
                    .toList();
            List<String> going = filled.stream()
                    .filter(column -> !leftovers.leaves(JsonValues.text(row, column))
                            && (theirs || leftovers.names(JsonValues.text(row, column))))
                    .toList();
            if (going.equals(filled) && (theirs || !going.isEmpty())) {
                changes.add(() -> database.execute("DELETE FROM " + table + " WHERE rowid = ?", position));
            } else {
                going.forEach(column -> changes.add(() ->
                        database.execute("UPDATE " + table + " SET " + column + " = NULL WHERE rowid = ?", position)));
            }
        });
        changes.forEach(Runnable::run);
    }

    private static void scrubMessages(ForeignDatabase database, Leftovers leftovers) {
        if (database.has(Mem0History.MESSAGES, "id", "content", "session_scope")) {
            List<String> going = new ArrayList<>();
            database.each("SELECT * FROM " + Mem0History.MESSAGES, row -> {
                String content = JsonValues.text(row, "content");
                String user = Mem0History.scopeOf(JsonValues.text(row, "session_scope"))
                        .user();
                if (!leftovers.leaves(content)
                        && Stream.of(content, user, JsonValues.text(row, "name"))
                                .anyMatch(leftovers::names)) {
                    going.add(JsonValues.text(row, "id"));
                }
            });
            going.forEach(id -> database.execute("DELETE FROM " + Mem0History.MESSAGES + " WHERE id = ?", id));
        }
    }

    private static boolean names(Point entity, Leftovers leftovers) {
        return leftovers.names(entity.text())
                || leftovers.names(JsonValues.text(entity.payload(), "user_id", "userId"));
    }

    private static Stream<String> links(Point entity) {
        return entity.links().valueStream().map(JsonValues::text);
    }

    private List<Row> rows(Predicate<Point> wanted) {
        List<Row> rows = new ArrayList<>();
        for (ForeignDatabase database : databases.all()) {
            for (String table : Mem0Store.tablesOf(database)) {
                Mem0Store.each(
                        database,
                        table,
                        (place, point) -> {
                            if (wanted.test(point)) {
                                rows.add(new Row(database, table, point));
                            }
                        },
                        ReadFaults.IGNORED);
            }
        }
        return rows;
    }

    private void delete(Row row) {
        row.database.execute("DELETE FROM " + row.database.quoted(row.table) + " WHERE id = ?", row.point.key());
        databases.touched().add(row.table);
    }

    /** No pickle is ever written. A link to a memory that is gone names nobody, and Mem0 passes over it. */
    private void save(Row row) {
        if (!Mem0Store.isQdrant(row.database, row.table)) {
            row.database.execute(
                    "UPDATE " + row.database.quoted(row.table) + " SET payload = ? WHERE id = ?",
                    row.point.payload().toString(),
                    row.point.key());
            databases.touched().add(row.table);
        }
    }
}
