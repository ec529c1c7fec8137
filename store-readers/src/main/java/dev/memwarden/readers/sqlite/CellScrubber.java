package dev.memwarden.readers.sqlite;

import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.connector.OwnerFields;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Blanks each value that names an erased person or repeats an erased record, in any table and at any depth of JSON. */
final class CellScrubber {
    private static final Pattern KEY = Pattern.compile("(?:.*_)?(?:id|key)s?|.*[a-z](?:Id|Key)s?|name");
    private static final Pattern PROSE = Pattern.compile("\\p{L}\\p{P}?\\s|\\s\\p{L}|\\P{ASCII}");
    private static final int PSEUDONYM_DIGITS = 16;

    private final Leftovers leftovers;
    private final RepeatedTexts erased;

    /** An id gets the same stand-in wherever it occurs, so that rows stay joined and keys stay unique. */
    private final Map<String, String> pseudonyms = new HashMap<>();

    CellScrubber(Leftovers leftovers, RepeatedTexts erased) {
        this.leftovers = leftovers;
        this.erased = erased;
    }

    boolean goes(String text) {
        return !leftovers.leaves(text) && (erased.isRepeatedIn(text) || leftovers.names(text));
    }

    /** The spared rows, each a table and a rowid, are those of records that the officer chose to leave. */
    void scrub(StoreRows rows, Layout layout, Set<List<String>> spared) {
        for (String table : rows.tables()) {
            if (!layout.untouched().contains(table)) {
                scrub(rows.database(), table, layout.queues().contains(table), spared);
            }
        }
    }

    /** Only keys are held between the passes, since SQLite may skip or repeat rows that change under a cursor. */
    private void scrub(ForeignDatabase database, String table, boolean queue, Set<List<String>> spared) {
        String quoted = ForeignDatabase.quote(table);
        boolean keyed = !database.list("SELECT 1 FROM pragma_table_list(?) WHERE wr", table)
                .isEmpty();
        List<String> key = keyed ? database.primaryKey(table) : List.of(ForeignDatabase.ROWID);
        String select = (keyed ? "SELECT *" : "SELECT rowid AS " + ForeignDatabase.quote(ForeignDatabase.ROWID) + ", *")
                + " FROM " + quoted;
        String where = keyed
                ? key.stream()
                        .map(column -> ForeignDatabase.quote(column) + " = ?")
                        .collect(Collectors.joining(" AND ", " WHERE ", ""))
                : " WHERE rowid = CAST(? AS INTEGER)";
        List<List<String>> affected = new ArrayList<>();
        database.each(select, row -> {
            List<String> values = key.stream()
                    .map(column -> JsonValues.text(row.path(column)))
                    .toList();
            if (!spared.contains(List.of(table, values.get(0))) && !changes(row).isEmpty()) {
                affected.add(values);
            }
        });
        for (List<String> values : affected) {
            if (queue) {
                database.execute("DELETE FROM " + quoted + where, values.toArray());
            } else {
                database.list(select + where, values.toArray())
                        .forEach(row -> update(database, quoted, where, values, changes(row)));
            }
        }
    }

    /** Where a column is unique the blank needs a tag. What a check still refuses, the search of the source reports. */
    private void update(
            ForeignDatabase database, String table, String where, List<String> key, Map<String, String> changes) {
        if (changes.isEmpty()) {
            return;
        }
        String command = changes.keySet().stream()
                .map(column -> ForeignDatabase.quote(column) + " = ?")
                .collect(Collectors.joining(", ", "UPDATE OR IGNORE " + table + " SET ", where));
        if (database.execute(
                        command,
                        Stream.concat(changes.values().stream(), key.stream()).toArray())
                == 0) {
            Stream<String> tagged =
                    changes.values().stream().map(value -> value.equals(Mention.REDACTED) ? pseudonym() : value);
            database.execute(command, Stream.concat(tagged, key.stream()).toArray());
        }
    }

    private Map<String, String> changes(ObjectNode row) {
        Map<String, String> changes = new LinkedHashMap<>();
        boolean theirs = row.propertyStream()
                .anyMatch(
                        cell -> OwnerFields.isOne(cell.getKey()) && leftovers.names(JsonValues.text(cell.getValue())));
        row.properties().stream()
                .filter(cell -> cell.getValue().isString() && !cell.getKey().equals(ForeignDatabase.ROWID))
                .forEach(cell -> {
                    String before = cell.getValue().asString();
                    String after = text(cell.getKey(), before, theirs);
                    if (!after.equals(before)) {
                        changes.put(cell.getKey(), after);
                    }
                });
        return changes;
    }

    /** In a row that the person owns, all prose goes. */
    private String text(String field, String value, boolean theirs) {
        JsonNode json = value.startsWith("{") || value.startsWith("[")
                ? JsonTrees.parseOrMissing(value)
                : Json.array().nullNode();
        if (json.isContainer() && !leftovers.leaves(value)) {
            JsonNode cleaned = json(field, json, theirs);
            return cleaned.equals(json) ? value : cleaned.toString();
        }
        if (theirs && PROSE.matcher(value).find() && !leftovers.leaves(value)) {
            return Mention.REDACTED;
        }
        // Numbers come as text, and a time or a count may look like a phone number.
        if (!goes(value) || (value.matches("\\d+") && !KEY.matcher(field).matches())) {
            return value;
        }
        return KEY.matcher(field).matches() ? pseudonyms.computeIfAbsent(value, any -> pseudonym()) : Mention.REDACTED;
    }

    private JsonNode json(String field, JsonNode value, boolean theirs) {
        if (value.isObject()) {
            ObjectNode object = Json.object();
            value.properties()
                    .forEach(inner -> object.set(
                            text("key", inner.getKey(), false), json(inner.getKey(), inner.getValue(), theirs)));
            return object;
        }
        if (value.isArray()) {
            ArrayNode list = Json.array();
            value.forEach(element -> list.add(json(field, element, theirs)));
            return list;
        }
        return value.isString() ? Json.array().stringNode(text(field, value.asString(), theirs)) : value;
    }

    private static String pseudonym() {
        return "erased-" + Ids.random().substring(0, PSEUDONYM_DIGITS);
    }
}
