package dev.memwarden.readers.openwebui;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.readers.format.Branches;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.sqlite.Blanks;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One chat, or a shared copy of one. A message may stand in the tree, in the flat list and in a row of its own, and is
 * read once for each text that it has. A locator is "chat", the chat's id and the message's.
 */
final class Chat {
    /** Older versions keep a shared copy as a chat of this user, followed by the original's id. */
    static final String SHARED = "shared-";

    /** What came with a message from files, searches and tools. */
    static final List<String> ATTACHED = List.of("files", "sources", "citations", "output", "code_executions");

    /** Takes a record with its place and its locator. */
    @FunctionalInterface
    interface Visitor {
        void visit(String place, List<String> locator, Draft draft);
    }

    private record Message(String id, JsonNode fields) {}

    private final ForeignDatabase database;
    private final JsonNode row;
    private final JsonNode document;
    private final boolean shared;
    private final String id;

    Chat(ForeignDatabase database, String table, JsonNode row) {
        this.database = database;
        this.row = row;
        this.document = JsonValues.parsed(row.path(OpenWebUi.CHAT));
        String user = JsonValues.text(row, "user_id");
        this.shared = !table.equals(OpenWebUi.CHAT) || user.startsWith(SHARED);
        this.id = user.startsWith(SHARED) ? user.substring(SHARED.length()) : JsonValues.text(row, "chat_id", "id");
    }

    static boolean isEmpty(ForeignDatabase database, String id) {
        return of(database, id)
                .filter(chat -> chat.messages().stream()
                        .map(message -> text(message.fields))
                        .allMatch(text -> text.isBlank() || text.equals(Mention.REDACTED)))
                .isPresent();
    }

    void each(Reading reading, String place, Visitor visitor) {
        if (!document.isObject() && row.has(OpenWebUi.CHAT)) {
            reading.sink().reject(place, "The chat is not a JSON object, or is past a limit.");
        }
        Optional<Chat> original = shared ? of(database, id) : Optional.empty();
        Map<String, Set<String>> seen = new HashMap<>();
        original.ifPresent(chat -> chat.messages()
                .forEach(message ->
                        seen.computeIfAbsent(message.id, any -> new HashSet<>()).add(text(message.fields))));
        String user = JsonValues.text(original.map(chat -> chat.row).orElse(row), "user_id");
        List<Message> messages = messages();
        Set<String> abandoned = abandoned(messages);
        if (messages.isEmpty()) {
            reading.sink().skip("empty conversation");
        }
        int number = 0;
        for (Message message : messages) {
            Set<String> texts = seen.computeIfAbsent(message.id, any -> new HashSet<>());
            if (!texts.add(text(message.fields))) {
                reading.sink().skip("copy of a message");
                continue;
            }
            String at = place + ", message " + ++number;
            String sourceId = message.id
                    + (shared ? "#" + JsonValues.text(row, "id") : "")
                    + (texts.size() > 1 ? "#" + texts.size() : "");
            Status status = shared || texts.size() > 1
                    ? Status.SUPERSEDED
                    : abandoned.contains(message.id)
                            ? Status.DELETED
                            : JsonValues.isSet(row.path("archived")) ? Status.ARCHIVED : Status.ACTIVE;
            try {
                Instant time = reading.time(message.fields, "timestamp", "created_at");
                Draft said = Messages.with(
                                Draft.turn(JsonValues.first(message.fields, "role"), text(message.fields)),
                                Fields.TITLE,
                                JsonValues.text(row, "title"))
                        .withScope(Scope.ofUser(user.startsWith(SHARED) ? null : user)
                                .withSession(id))
                        .withCreatedAt(time != null ? time : reading.time(row, "created_at"))
                        .withLifecycle(status);
                visitor.visit(at, List.of(OpenWebUi.CHAT, id, message.id), said.withSourceId(sourceId));
                String attached = attached(message.fields, said.text());
                if (!attached.isBlank()) {
                    visitor.visit(
                            at,
                            List.of(OpenWebUi.CHAT, id, message.id, "attached"),
                            said.withText(attached).withRole("tool").withSourceId(sourceId + "#attached"));
                }
            } catch (VaultException refusal) {
                reading.sink().reject(at, refusal.getMessage());
            }
        }
    }

    /** Each message of a chat's JSON, in the tree and in the flat list, with its id. */
    static void eachIn(JsonNode document, BiConsumer<String, ObjectNode> visitor) {
        for (Map.Entry<String, JsonNode> entry :
                document.path("history").path("messages").properties()) {
            if (entry.getValue() instanceof ObjectNode message) {
                visitor.accept(entry.getKey(), message);
            }
        }
        int index = 0;
        for (JsonNode element : document.path("messages")) {
            index++;
            if (element instanceof ObjectNode message) {
                visitor.accept(
                        Objects.requireNonNullElse(JsonValues.first(message, "id"), String.valueOf(index)), message);
            }
        }
    }

    private static Optional<Chat> of(ForeignDatabase database, String id) {
        return database.list("SELECT * FROM chat WHERE id = ?", id).stream()
                .findFirst()
                .map(row -> new Chat(database, OpenWebUi.CHAT, row));
    }

    private List<Message> messages() {
        List<Message> messages = new ArrayList<>();
        eachIn(document, (key, message) -> messages.add(new Message(key, message)));
        if (!shared && database.has("chat_message", "id", "chat_id")) {
            database.each(
                    "SELECT * FROM chat_message WHERE chat_id = ? ORDER BY rowid",
                    own -> {
                        Stream.concat(ATTACHED.stream(), Stream.of("content")).forEach(column -> {
                            JsonNode value = JsonValues.parsed(own.path(column));
                            if (!value.isMissingNode()) {
                                own.set(column, value);
                            }
                        });
                        String key = JsonValues.text(own, "id");
                        messages.add(new Message(key.startsWith(id + "-") ? key.substring(id.length() + 1) : key, own));
                    },
                    id);
        }
        // An empty copy must not make the one with the words look like an old version.
        Set<String> worded = messages.stream()
                .filter(message -> !text(message.fields).isBlank())
                .map(Message::id)
                .collect(Collectors.toSet());
        messages.removeIf(
                message -> worded.contains(message.id) && text(message.fields).isBlank());
        return messages;
    }

    /** Answers from several models stand side by side, and are no rivals. */
    private Set<String> abandoned(List<Message> messages) {
        Branches branches = new Branches();
        for (Message message : messages) {
            String parent = JsonValues.first(message.fields, "parentId", "parent_id");
            branches.add(
                    message.id,
                    parent == null ? "start" : parent,
                    JsonValues.text(message.fields, "role") + JsonValues.text(message.fields, "modelIdx"));
        }
        String current = JsonValues.first(document.path("history"), "currentId");
        return branches.abandoned(current != null ? current : JsonValues.text(row, "current_message_id"));
    }

    static String text(JsonNode message) {
        String content = Messages.text(message.path("content"));
        return !content.isBlank()
                ? content
                : Messages.joined(message.path("output")
                        .valueStream()
                        .filter(item -> JsonValues.text(item, "type").equals("message"))
                        .map(item -> Messages.text(item.path("content"))));
    }

    private static String attached(JsonNode message, String said) {
        Stream<JsonNode> parts = ATTACHED.stream()
                .flatMap(field -> message.path(field).valueStream())
                .filter(part -> !JsonValues.text(part, "type").equals("message"));
        return Messages.joined(parts.flatMap(
                        part -> Stream.of("name", "document", "content", "arguments", "output", "code", "result")
                                .flatMap(field -> part.findValues(field).stream()))
                .flatMap(Blanks::textsOf)
                .filter(text -> !text.equals(said) && !text.startsWith("data:"))
                .distinct());
    }
}
