package dev.memwarden.engine.sources.format;

import dev.memwarden.engine.sources.input.ForeignDatabase;
import dev.memwarden.engine.sources.input.JsonValues;
import java.util.List;
import tools.jackson.databind.JsonNode;

/** Mem0's vector store: Node's SQLite file, or the tables of its collections in PostgreSQL. */
public final class Mem0Store extends Format {
    public static final String ID = "mem0-store";

    Mem0Store() {
        super(ID, "Mem0 store");
    }

    /** The tables that have a store's shape. Those of entities have it too. */
    public static List<String> tablesOf(ForeignDatabase database) {
        return database.tables().stream()
                .filter(table -> database.has(table, "id", "vector", "payload"))
                .toList();
    }

    /** The ids of the memories that an entity's row was drawn from; a missing node if the row is a memory. */
    public static JsonNode linksOf(JsonNode payload) {
        return payload.path(payload.has("linkedMemoryIds") ? "linkedMemoryIds" : "linked_memory_ids");
    }

    @Override
    boolean matches(Content content) {
        return content.database()
                .filter(database -> !tablesOf(database).isEmpty())
                .isPresent();
    }

    @Override
    void read(Reading reading) {
        String only = reading.options().table();
        for (String table : only == null ? tablesOf(reading.database()) : List.of(only)) {
            reading.database().scan(table, "", (place, row) -> row(reading, table, place, row), reading.sink());
        }
    }

    private static void row(Reading reading, String table, String place, JsonNode row) {
        JsonNode payload = JsonValues.parsed(row.path("payload"));
        String id = JsonValues.text(row, "id");
        if (!payload.isObject()) {
            reading.sink().reject(place, "The payload is not a JSON object.");
        } else if (linksOf(payload).isMissingNode()) {
            reading.emit(place, List.of(table, id), () -> Mem0Json.memory(reading, payload, id));
        } else {
            reading.passOver(
                    "entity row",
                    "Mem0's entity rows hold fragments of names, and are not imported, though they go with their memory when that is erased at the source.");
        }
    }
}
