package dev.memwarden.engine.sources.erase;

import dev.memwarden.engine.sources.format.Entry;
import dev.memwarden.engine.sources.format.LangGraphCheckpoints;
import dev.memwarden.engine.sources.format.LangGraphCheckpoints.Message;
import dev.memwarden.engine.sources.input.ForeignDatabase;
import dev.memwarden.engine.sources.input.JsonValues;
import dev.memwarden.engine.sources.input.Packed;
import dev.memwarden.engine.text.Json;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes messages out of every checkpoint and pending write of a LangGraph thread, and leaves it able to resume. */
final class CheckpointCleaning {
    private final ForeignDatabase database;
    private final String thread;
    private final Set<String> ids = new HashSet<>();
    private final Set<String> texts = new HashSet<>();
    private boolean anythingStays;

    private CheckpointCleaning(ForeignDatabase database, String thread) {
        this.database = database;
        this.thread = thread;
    }

    /** A locator is the table, the thread, the message's id or nothing, and its text. */
    static void remove(ForeignDatabase database, List<List<String>> locators, Consumer<Consumer<Entry>> others) {
        Map<String, CheckpointCleaning> threads = new HashMap<>();
        for (List<String> locator : locators) {
            CheckpointCleaning thread =
                    threads.computeIfAbsent(locator.get(1), id -> new CheckpointCleaning(database, id));
            thread.ids.add(locator.get(2));
            thread.texts.add(locator.get(3));
        }
        others.accept(entry -> {
            List<String> locator = entry.locator();
            CheckpointCleaning thread =
                    locator.get(0).equals(LangGraphCheckpoints.TABLE) ? threads.get(locator.get(1)) : null;
            if (thread != null) {
                // The same words may stand in a message that stays.
                thread.texts.remove(locator.get(3));
                thread.anythingStays = true;
            }
        });
        threads.values().forEach(thread -> {
            thread.clean(LangGraphCheckpoints.TABLE, "checkpoint");
            if (database.has("writes", "thread_id", "type", "value")) {
                thread.clean("writes", "value");
            }
        });
    }

    private void clean(String table, String column) {
        if (!anythingStays) {
            database.execute("DELETE FROM " + table + " WHERE thread_id = ?", thread);
            return;
        }
        for (JsonNode position :
                database.list("SELECT rowid AS position FROM " + table + " WHERE thread_id = ?", thread)) {
            long rowid = Long.parseLong(JsonValues.text(position, "position"));
            JsonNode row = database.list("SELECT * FROM " + table + " WHERE rowid = ?", rowid)
                    .get(0);
            String type = JsonValues.text(row, "type");
            if (goes(LangGraphCheckpoints.decode(type, row.path(column)))) {
                database.execute("DELETE FROM " + table + " WHERE rowid = ?", rowid);
            } else {
                rewrite(table, column, rowid, row.path(column), type.equals("msgpack"));
                rewrite(table, "metadata", rowid, row.path("metadata"), false);
            }
        }
    }

    private void rewrite(String table, String column, long rowid, JsonNode saved, boolean packed) {
        Object value;
        if (packed) {
            value = Packed.without(saved.binaryValue(), this::goes, texts::contains);
        } else {
            JsonNode before = JsonValues.parsed(saved);
            JsonNode after = without(before);
            if (after.equals(before)) {
                return;
            }
            value = saved.isBinary() ? after.toString().getBytes(StandardCharsets.UTF_8) : after.toString();
        }
        database.execute("UPDATE " + table + " SET " + column + " = ? WHERE rowid = ?", value, rowid);
    }

    private JsonNode without(JsonNode value) {
        if (value.isArray()) {
            return Json.array()
                    .addAll(value.valueStream()
                            .filter(element -> !goes(element))
                            .map(this::without)
                            .toList());
        }
        if (value.isObject()) {
            ObjectNode kept = Json.object();
            value.properties()
                    .forEach(field -> kept.set(
                            field.getKey(), goes(field.getValue()) ? kept.nullNode() : without(field.getValue())));
            return kept;
        }
        return value.isString() && texts.contains(value.asString())
                ? Json.array().stringNode("")
                : value;
    }

    private boolean goes(JsonNode value) {
        return value.isContainer()
                && Message.of(value)
                        .filter(message ->
                                message.id().isEmpty() ? texts.contains(message.text()) : ids.contains(message.id()))
                        .isPresent();
    }
}
