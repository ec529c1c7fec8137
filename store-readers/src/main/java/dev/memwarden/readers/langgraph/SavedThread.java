package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.langgraph.CheckpointTables.ThreadKey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Each message and value that a thread has ever held, once. Every checkpoint repeats them, and keeps what was removed later. */
public final class SavedThread {
    /** Something with the place and the checkpoint's time at which it first stood. */
    public record Seen<T>(T what, String place, String time, Status status) {
        Seen<T> with(Status now) {
            return new Seen<>(what, place, time, now);
        }
    }

    private record MessageKey(String id, String text) {}

    private final CheckpointTables tables;
    private final ThreadKey key;
    private final Function<Message, String> textOf;
    private final ReadFaults faults;
    private final Map<MessageKey, Seen<Message>> messages = new LinkedHashMap<>();
    private final Set<MessageKey> currentMessages = new HashSet<>();
    private final Map<StateValue, Seen<StateValue>> values = new LinkedHashMap<>();
    private final Set<StateValue> currentValues = new HashSet<>();
    private final Map<String, List<StateValue>> byPart = new HashMap<>();
    private final Set<String> visited = new HashSet<>();
    private final Map<String, Map.Entry<String, JsonNode>> latestBlobs = new HashMap<>();
    private String time = "";
    private @Nullable String user;

    private SavedThread(CheckpointTables tables, ThreadKey key, Function<Message, String> textOf, ReadFaults faults) {
        this.tables = tables;
        this.key = key;
        this.textOf = textOf;
        this.faults = faults;
    }

    public static SavedThread read(
            CheckpointTables tables, ThreadKey key, Function<Message, String> textOf, ReadFaults faults) {
        SavedThread thread = new SavedThread(tables, key, textOf, faults);
        tables.each(tables.name(), key, "ORDER BY " + tables.idColumn(), thread::checkpoint);
        // What no checkpoint refers to, as pruning or a crash leaves it.
        for (String table : List.of(tables.writes(), tables.blobs())) {
            tables.each(table, key, "", row -> thread.channel(table, row, false));
        }
        thread.values
                .keySet()
                .forEach(value -> value.parts()
                        .forEach(part -> thread.byPart
                                .computeIfAbsent(part, any -> new ArrayList<>())
                                .add(value)));
        return thread;
    }

    /** The user that the latest run was made for. */
    public @Nullable String user() {
        return user;
    }

    /** A message that the graph has yet to give an id is the same as the one with its words. */
    public List<Seen<Message>> messages() {
        Set<String> identified = messages.keySet().stream()
                .filter(message -> !message.id.isEmpty())
                .map(MessageKey::text)
                .collect(Collectors.toSet());
        Set<String> liveIds = currentMessages.stream().map(MessageKey::id).collect(Collectors.toSet());
        List<Seen<Message>> all = new ArrayList<>();
        messages.forEach((message, seen) -> {
            if (!message.id.isEmpty() || !identified.contains(message.text)) {
                Status former =
                        !message.id.isEmpty() && liveIds.contains(message.id) ? Status.SUPERSEDED : Status.DELETED;
                all.add(seen.with(currentMessages.contains(message) ? Status.ACTIVE : former));
            }
        });
        return all;
    }

    /** The values that are records: those that say something, and are no part of another, nor a message's words. */
    public List<Seen<StateValue>> records() {
        Set<String> said = messages.keySet().stream().map(MessageKey::text).collect(Collectors.toSet());
        return values.values().stream()
                .filter(seen -> isWhole(seen.what) && !(seen.what.about().isEmpty() && said.contains(seen.what.text())))
                .map(seen -> seen.with(currentValues.contains(seen.what) ? Status.ACTIVE : Status.SUPERSEDED))
                .toList();
    }

    /** The records that hold this value, as a customer's holds the lone write of her address. */
    public List<StateValue> recordsHolding(StateValue value) {
        return holding(value).stream().filter(this::isWhole).toList();
    }

    private boolean isWhole(StateValue value) {
        return holding(value).stream().allMatch(other -> other.isPartOf(value));
    }

    private List<StateValue> holding(StateValue value) {
        return value.parts().stream()
                .map(part -> byPart.getOrDefault(part, List.of()))
                .min(Comparator.comparingInt(List::size))
                .orElse(List.of())
                .stream()
                .filter(value::isPartOf)
                .toList();
    }

    private void checkpoint(ObjectNode row) {
        String named = JsonValues.first(JsonValues.parsed(row.path("metadata")), "user_id");
        user = named != null && !named.equals(Mention.REDACTED) ? named : user;
        decoded(tables.name(), row).ifPresent(checkpoint -> {
            time = JsonValues.text(checkpoint, "ts");
            ObjectNode state = checkpoint.path("channel_values") instanceof ObjectNode inline ? inline : Json.object();
            checkpoint
                    .path("channel_versions")
                    .properties()
                    .forEach(version -> addBlob(state, version.getKey(), JsonValues.text(version.getValue())));
            // A checkpoint that saves only changes says nothing about what was removed.
            if (state.path("messages").isArray()) {
                currentMessages.clear();
            }
            currentValues.clear();
            collect(state, place(tables.name(), row), true);
        });
        if (tables.database().has(tables.writes(), tables.idColumn())) {
            tables.each(
                    tables.writes(),
                    key,
                    "AND " + tables.idColumn() + " = ?",
                    write -> channel(tables.writes(), write, true),
                    JsonValues.text(row, tables.idColumn()));
        }
    }

    private void addBlob(ObjectNode state, String channel, String version) {
        Map.Entry<String, JsonNode> latest = latestBlobs.get(channel);
        if (latest != null && latest.getKey().equals(version)) {
            state.set(channel, latest.getValue());
            return;
        }
        tables.each(
                tables.blobs(),
                key,
                "AND channel = ? AND version = ?",
                row -> decoded(tables.blobs(), row).ifPresent(value -> {
                    latestBlobs.put(channel, Map.entry(version, value));
                    state.set(channel, value);
                }),
                channel,
                version);
    }

    private void channel(String table, ObjectNode row, boolean current) {
        if (!visited.contains(place(table, row))) {
            decoded(table, row)
                    .ifPresent(value -> collect(
                            Json.object().set(JsonValues.text(row, "channel"), value), place(table, row), current));
        }
    }

    private Optional<JsonNode> decoded(String table, ObjectNode row) {
        boolean first = visited.add(place(table, row));
        try {
            return Optional.of(CheckpointTables.decode(row, tables.valueColumn(table)));
        } catch (VaultException refusal) {
            if (first) {
                faults.reject(place(table, row), refusal.getMessage());
            }
            return Optional.empty();
        }
    }

    private void collect(JsonNode channels, String place, boolean current) {
        StateWalk walk = StateWalk.of(channels);
        for (StateWalk.Placed placed : walk.messages()) {
            MessageKey message = new MessageKey(placed.message().id(), textOf.apply(placed.message()));
            messages.putIfAbsent(message, new Seen<>(placed.message(), place, time, Status.ACTIVE));
            if (current) {
                currentMessages.add(message);
            }
        }
        walk.values().stream()
                .map(StateValue.Found::value)
                .filter(StateValue::telling)
                .forEach(value -> {
                    values.putIfAbsent(value, new Seen<>(value, place, time, Status.ACTIVE));
                    if (current) {
                        currentValues.add(value);
                    }
                });
    }

    private static String place(String table, JsonNode row) {
        return "table " + table + ", row " + JsonValues.text(row, "position");
    }
}
