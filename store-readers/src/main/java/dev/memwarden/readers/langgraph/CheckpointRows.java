package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.langgraph.CheckpointTables.ThreadKey;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Applies one change to every copy of a thread's state: in checkpoints, their metadata, writes and blobs. */
final class CheckpointRows {
    private CheckpointRows() {}

    /**
     * @param state changes an object whose keys are channels
     * @param settings changes a checkpoint's metadata, which holds the settings of its run
     * @param touched takes the tables that were changed
     */
    static void change(
            CheckpointTables tables,
            ThreadKey thread,
            Consumer<JsonNode> state,
            Consumer<ObjectNode> settings,
            Set<String> touched) {
        for (String table : tables.all()) {
            tables.eachToChange(table, thread, row -> {
                boolean changed;
                if (table.equals(tables.name())) {
                    changed = rewrite(tables, table, row, "checkpoint", saved -> checkpoint(saved, state));
                    changed |= rewrite(tables, table, row, "metadata", saved -> metadata(saved, state, settings));
                } else {
                    changed = rewrite(tables, table, row, tables.valueColumn(table), state);
                }
                if (changed) {
                    touched.add(table);
                }
            });
        }
    }

    /** The value is handed over under its channel's name, so that the change can replace it as a whole. */
    private static boolean rewrite(
            CheckpointTables tables, String table, ObjectNode row, String column, Consumer<JsonNode> change) {
        JsonNode before;
        try {
            before = CheckpointTables.decode(row, column);
        } catch (VaultException unreadable) {
            // The reader has rejected it, which the certificate says.
            return false;
        }
        String channel = JsonValues.text(row, "channel");
        ObjectNode holder = Json.object().set(channel, before.deepCopy());
        change.accept(holder);
        boolean changed = !holder.path(channel).equals(before);
        if (changed) {
            tables.update(table, row, column, holder.path(channel));
        }
        return changed;
    }

    private static void checkpoint(JsonNode holder, Consumer<JsonNode> state) {
        JsonNode checkpoint = holder.path("");
        state.accept(checkpoint.path("channel_values"));
        state.accept(Json.object().set("__pregel_tasks", checkpoint.path("pending_sends")));
    }

    /** Older savers repeat there what each node wrote. */
    private static void metadata(JsonNode holder, Consumer<JsonNode> state, Consumer<ObjectNode> settings) {
        if (holder.path("") instanceof ObjectNode metadata) {
            metadata.path("writes").valueStream().filter(JsonNode::isObject).forEach(state);
            settings.accept(metadata);
        }
    }
}
