package dev.memwarden.readers.sqlite;

import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/** Deletes from a table of the sqlite-vec extension, which is not loaded, by changing its hidden tables as it would. */
final class VectorTable {
    private final ForeignDatabase database;
    private final String name;

    VectorTable(ForeignDatabase database, String name) {
        this.database = database;
        this.name = name;
    }

    static boolean exists(ForeignDatabase database, String table) {
        return !database.has(table)
                && database.list(
                                        "SELECT 1 FROM sqlite_master WHERE name IN (?1 || '_rowids', ?1 || '_chunks', ?1 || '_vector_chunks00')",
                                        table)
                                .size()
                        == 3;
    }

    /** The column is rowid, or id where the table's key is a text. */
    void delete(String column, Collection<String> keys) {
        Map<String, List<Integer>> slots = new HashMap<>();
        String row = hidden("_rowids") + " WHERE " + column + " = ?";
        for (String key : keys) {
            database.each(
                    "SELECT chunk_id, chunk_offset FROM " + row,
                    found -> slots.computeIfAbsent(JsonValues.text(found, "chunk_id"), any -> new ArrayList<>())
                            .add(found.path("chunk_offset").asInt(0)),
                    key);
            database.execute("DELETE FROM " + row, key);
        }
        slots.forEach(this::clear);
    }

    private void clear(String chunk, List<Integer> slots) {
        for (JsonNode row : database.list(
                "SELECT validity, rowids, vectors FROM " + hidden("_chunks") + " JOIN " + hidden("_vector_chunks00")
                        + " v ON v.rowid = chunk_id WHERE chunk_id = ?",
                chunk)) {
            byte[] validity = row.path("validity").binaryValue();
            byte[] rowids = row.path("rowids").binaryValue();
            byte[] vectors = row.path("vectors").binaryValue();
            int size = rowids.length / Long.BYTES;
            for (int slot : slots) {
                if (slot < 0 || slot >= Math.min(size, validity.length * Byte.SIZE)) {
                    throw new ForeignDatabase.Failure("The database's table of vectors is damaged.");
                }
                int width = vectors.length / size;
                validity[slot / Byte.SIZE] &= (byte) ~(1 << (slot % Byte.SIZE));
                Arrays.fill(rowids, slot * Long.BYTES, (slot + 1) * Long.BYTES, (byte) 0);
                Arrays.fill(vectors, slot * width, (slot + 1) * width, (byte) 0);
            }
            database.execute(
                    "UPDATE " + hidden("_chunks") + " SET validity = ?, rowids = ? WHERE chunk_id = ?",
                    validity,
                    rowids,
                    chunk);
            database.execute(
                    "UPDATE " + hidden("_vector_chunks00") + " SET vectors = ? WHERE rowid = ?",
                    vectors,
                    Long.parseLong(chunk));
        }
    }

    private String hidden(String ending) {
        return ForeignDatabase.quote(name + ending);
    }
}
