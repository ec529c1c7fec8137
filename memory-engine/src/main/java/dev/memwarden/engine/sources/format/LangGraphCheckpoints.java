package dev.memwarden.engine.sources.format;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.sources.input.ForeignDatabase;
import dev.memwarden.engine.sources.input.JsonValues;
import dev.memwarden.engine.sources.input.Packed;
import dev.memwarden.engine.text.Json;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The messages in LangGraph's checkpoints. Each checkpoint repeats them all, and a removed one stays in the older. */
public final class LangGraphCheckpoints {
    public static final String TABLE = "checkpoints";

    /** A message in any of the shapes that LangChain saves. The id is empty until the graph gives it one. */
    public record Message(String id, String role, String text, JsonNode fields) {
        /** Empty if the value is no message. */
        public static Optional<Message> of(JsonNode value) {
            if (value.has("lc") && value.path("id").isArray()) {
                return of(JsonValues.text(value.path("id").path(value.path("id").size() - 1)), value.path("kwargs"));
            }
            if (value.isArray()
                    && value.path(2).isObject()
                    && JsonValues.text(value.path(1)).contains("Message")) {
                return of(JsonValues.text(value.path(1)), value.path(2));
            }
            return of(JsonValues.text(value, "role", "type"), value);
        }

        private static Optional<Message> of(String type, JsonNode fields) {
            String role =
                    switch (type.toLowerCase(Locale.ROOT).replaceFirst("message(chunk)?$", "")) {
                        case "human", "user" -> "user";
                        case "ai", "assistant" -> "assistant";
                        case "tool", "function" -> "tool";
                        case "system" -> "system";
                        case "chat" -> JsonValues.text(fields, "role");
                        default -> "";
                    };
            return role.isEmpty() || !fields.has("content")
                    ? Optional.empty()
                    : Optional.of(new Message(
                            JsonValues.text(fields, "id"), role, parts(fields).main(), fields));
        }

        private static Messages.Parts parts(JsonNode fields) {
            return Messages.Parts.of(fields.path("content"), fields.path("tool_calls"));
        }
    }

    private record Seen(Message message, String place, JsonNode time) {}

    private final Reading reading;
    private final String thread;
    private final String namespace;
    private final Map<List<String>, Seen> seen = new LinkedHashMap<>();
    private final Set<List<String>> current = new HashSet<>();
    private JsonNode state = Json.object();
    private @Nullable String user;

    private LangGraphCheckpoints(Reading reading, String thread, String namespace) {
        this.reading = reading;
        this.thread = thread;
        this.namespace = namespace;
    }

    static boolean areIn(ForeignDatabase database) {
        return !database.isServer()
                && database.has(TABLE, "thread_id", "checkpoint_ns", "checkpoint_id", "checkpoint", "type");
    }

    static void read(Reading reading) {
        reading.database()
                .each(
                        "SELECT DISTINCT thread_id, checkpoint_ns FROM checkpoints ORDER BY 1, 2",
                        row -> new LangGraphCheckpoints(
                                        reading,
                                        JsonValues.text(row, "thread_id"),
                                        JsonValues.text(row, "checkpoint_ns"))
                                .readThread());
    }

    /** A saved value as plain data. Pickles and other encodings are refused, since reading them runs code. */
    public static JsonNode decode(String type, JsonNode saved) {
        JsonNode value =
                switch (type) {
                    case "json", "" -> JsonValues.parsed(saved);
                    case "msgpack" -> Packed.read(saved.isBinary() ? saved.binaryValue() : new byte[0]);
                    case "null", "empty", "bytes", "bytearray" -> Json.object();
                    default ->
                        throw VaultException.badInput(
                                "The state is a pickle, encrypted, or in another encoding that is never opened.");
                };
        if (value.isMissingNode()) {
            throw VaultException.badInput("The state is not valid JSON.");
        }
        return value;
    }

    private void readThread() {
        ForeignDatabase database = reading.database();
        database.each(
                "SELECT rowid AS position, * FROM checkpoints WHERE thread_id = ? AND checkpoint_ns = ? ORDER BY checkpoint_id",
                row -> {
                    checkpoint(row);
                    if (database.has("writes", "checkpoint_id", "value")) {
                        database.each(
                                "SELECT rowid AS position, * FROM writes WHERE thread_id = ? AND checkpoint_ns = ? AND checkpoint_id = ?",
                                write -> decoded("writes", write, "value", (place, value) -> collect(value, place)),
                                thread,
                                namespace,
                                JsonValues.text(row, "checkpoint_id"));
                    }
                },
                thread,
                namespace);
        Set<String> identified = seen.values().stream()
                .map(Seen::message)
                .filter(message -> !message.id.isEmpty())
                .map(Message::text)
                .collect(Collectors.toSet());
        Set<String> liveIds = current.stream().map(key -> key.get(0)).collect(Collectors.toSet());
        seen.forEach((key, first) -> {
            if (!first.message.id.isEmpty() || !identified.contains(first.message.text)) {
                boolean edited = !first.message.id.isEmpty() && liveIds.contains(first.message.id);
                emit(first, current.contains(key) ? Status.ACTIVE : edited ? Status.SUPERSEDED : Status.DELETED);
            }
        });
        state.path("channel_values").properties().forEach(channel -> value(channel.getKey(), channel.getValue()));
    }

    private void checkpoint(JsonNode row) {
        String named = JsonValues.first(JsonValues.parsed(row.path("metadata")), "user_id");
        user = named != null ? named : user;
        decoded(TABLE, row, "checkpoint", (place, checkpoint) -> {
            state = checkpoint;
            // A checkpoint that saves only changes says nothing about what was removed.
            if (checkpoint.path("channel_values").valueStream().anyMatch(JsonNode::isArray)
                    && checkpoint.path("channel_values").has("messages")) {
                current.clear();
            }
            collect(checkpoint.path("channel_values"), place);
        });
    }

    private void decoded(String table, JsonNode row, String column, BiConsumer<String, JsonNode> visitor) {
        String place = "table " + table + ", row " + JsonValues.text(row, "position");
        try {
            visitor.accept(place, decode(JsonValues.text(row, "type"), row.path(column)));
        } catch (VaultException refusal) {
            reading.sink().reject(place, refusal.getMessage());
        }
    }

    private void collect(JsonNode value, String place) {
        Optional<Message> found = value.isContainer() ? Message.of(value) : Optional.empty();
        if (found.isEmpty()) {
            value.forEach(child -> collect(child, place));
            return;
        }
        List<String> key = List.of(found.get().id, found.get().text);
        current.add(key);
        seen.putIfAbsent(key, new Seen(found.get(), place, Json.object().set("ts", state.path("ts"))));
    }

    private void emit(Seen first, Status status) {
        Message message = first.message;
        if (message.text.isBlank()) {
            reading.sink().skip("empty message");
            return;
        }
        reading.emit(
                first.place,
                List.of(TABLE, thread, message.id, message.text),
                () -> Message.parts(message.fields)
                        .draft(message.role)
                        .withSourceId(message.id.isEmpty() ? null : message.id)
                        .withScope(Scope.ofUser(user).withSession(thread))
                        .withSpeaker(JsonValues.first(message.fields, "name"))
                        .withCreatedAt(reading.time(first.time, "ts"))
                        .withLifecycle(status));
    }

    /** Text that the latest state holds beside its messages, such as a running summary. */
    private void value(String channel, JsonNode value) {
        String text = JsonValues.text(value);
        boolean internal = channel.startsWith("__") || channel.contains(":") || channel.equals("messages");
        if (!internal && value.isString() && text.strip().contains(" ")) {
            reading.emit(
                    "table checkpoints, latest state",
                    List.of(TABLE, thread, "", text),
                    () -> Drafts.note(text, null)
                            .withSourceId(namespace + "#" + channel)
                            .withScope(Scope.ofUser(user).withSession(thread)));
        } else if (!internal && !text.isEmpty()) {
            reading.sink().skip("state value that is not a message");
        }
    }
}
