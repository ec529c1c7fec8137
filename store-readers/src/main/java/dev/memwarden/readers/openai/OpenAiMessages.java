package dev.memwarden.readers.openai;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.table.Tables;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Message lists in OpenAI's shape: a conversation a line, or a message a line. */
public final class OpenAiMessages extends Format {
    private static final Set<String> FIELDS =
            Set.of("role", "content", "name", "tool_calls", "tool_call_id", "refusal");

    public OpenAiMessages() {
        super("openai", "OpenAI-style messages");
    }

    @Override
    public Erasing erasing() {
        return Erasing.UNKNOWN_PROGRAM;
    }

    /** Bare messages are plain records too, unless they call tools. */
    @Override
    public boolean matches(Content content) {
        return content.anyJson(record -> record.path("messages").path(0).has("role") && !Tables.hasPlainText(record))
                || (content.anyJson(record -> record.has("tool_calls"))
                        && !content.anyJson(record -> !FIELDS.containsAll(record.propertyNames())));
    }

    @Override
    public void read(Reading reading) {
        if (reading.json().isOneObject()) {
            Scope scope = scope(reading.json().outline(), null);
            reading.eachJson(Set.of("messages"), item -> message(reading, item.place(), null, item.value(), scope));
            return;
        }
        reading.eachJson(Set.of(), item -> {
            if (item.value().path("messages").isArray()) {
                conversation(reading, item);
            } else {
                message(reading, item.place(), null, item.value(), Scope.defaults());
            }
        });
    }

    private static void conversation(Reading reading, JsonFile.Item item) {
        String number = String.valueOf(item.index() == 0 ? item.line() : item.index());
        Scope scope;
        try {
            scope = scope(item.value(), number);
        } catch (VaultException refusal) {
            reading.sink().reject(item.place(), refusal.getMessage());
            return;
        }
        int index = 0;
        for (JsonNode message : item.value().path("messages")) {
            index++;
            message(reading, item.place() + ", message " + index, scope.session() + "." + index, message, scope);
        }
        if (index == 0) {
            reading.sink().skip("empty conversation");
        }
    }

    /** The whole conversation belongs to the person who is named in it, so that the replies are found with them. */
    private static Scope scope(JsonNode conversation, @Nullable String number) {
        String named = conversation
                .path("messages")
                .valueStream()
                .filter(message -> JsonValues.text(message, "role").equals("user"))
                .map(message -> JsonValues.text(message, "name"))
                .filter(name -> !name.isEmpty())
                .findFirst()
                .orElse(null);
        Scope stated = Drafts.scope(conversation);
        String session = JsonValues.first(conversation, "session_id", "conversation_id", "id");
        return stated.withUser(conversation.has("user_id") ? stated.user() : named)
                .withSession(session != null ? session : number);
    }

    private static void message(Reading reading, String place, @Nullable String id, JsonNode message, Scope scope) {
        if (!message.has("role") && !message.has("content")) {
            reading.sink().reject(place, "The record is not a message: it has neither role nor content.");
            return;
        }
        String results = Messages.results(message.path("content"));
        Messages.Parts parts = Messages.Parts.of(message.path("content"), message.path("tool_calls"));
        if (!results.isEmpty()) {
            reading.emit(
                    place,
                    () -> Draft.turn("tool", results)
                            .withScope(scope)
                            .withSourceId(id == null ? null : id + "#result"));
        }
        if (results.isEmpty() || !parts.main().isBlank()) {
            Messages.emit(
                    reading,
                    place,
                    JsonValues.first(message, "role"),
                    parts,
                    draft -> Drafts.withRest(
                                    draft,
                                    message,
                                    "id",
                                    "role",
                                    "content",
                                    "name",
                                    "tool_calls",
                                    "timestamp",
                                    "created_at",
                                    "user_id",
                                    "session_id")
                            .withScope(message.has("user_id") ? Drafts.scope(message) : scope)
                            .withSpeaker(JsonValues.first(message, "name"))
                            .withCreatedAt(reading.time(message, "timestamp", "created_at"))
                            .withSourceId(message.has("id") ? JsonValues.first(message, "id") : id));
        }
    }
}
