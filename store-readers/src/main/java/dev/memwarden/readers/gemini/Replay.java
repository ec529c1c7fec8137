package dev.memwarden.readers.gemini;

import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Plays a conversation's log, to learn which messages it ends with and where each was last written. */
final class Replay {
    private final Map<String, String> lastPlaces = new HashMap<>();
    private final List<String> order = new ArrayList<>();
    private final Set<String> current = new HashSet<>();

    /** The message that a line is, or those that it sets. */
    static Stream<JsonNode> messagesOf(JsonNode line) {
        return line.has("type") || line.has("role")
                ? Stream.of(line)
                : line.at("/$set/messages").valueStream();
    }

    void take(JsonFile.Item item) {
        JsonNode line = item.value();
        if (line.at("/$set/messages").isArray()) {
            dropFrom(0);
        } else if (line.has("$rewindTo")) {
            dropFrom(Math.max(0, order.lastIndexOf(JsonValues.text(line, "$rewindTo"))));
        }
        line.at("/$patch/removeIds").forEach(id -> current.remove(JsonValues.text(id)));
        messagesOf(line).map(message -> JsonValues.text(message, "id")).forEach(id -> {
            lastPlaces.put(id, item.place());
            if (current.add(id)) {
                order.add(id);
            }
        });
    }

    boolean isLastVersion(String id, JsonFile.Item item) {
        return lastPlaces.getOrDefault(id, item.place()).equals(item.place());
    }

    boolean isDropped(String id) {
        return lastPlaces.containsKey(id) && !current.contains(id);
    }

    private void dropFrom(int index) {
        List<String> dropped = order.subList(index, order.size());
        dropped.forEach(current::remove);
        dropped.clear();
    }
}
