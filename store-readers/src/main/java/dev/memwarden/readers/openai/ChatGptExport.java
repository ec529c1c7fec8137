package dev.memwarden.readers.openai;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** ChatGPT's export, in which a conversation is a tree. Branches that an edit or a retry left count as deleted. */
public final class ChatGptExport extends Format {
    public ChatGptExport() {
        super("chatgpt", "ChatGPT export");
    }

    @Override
    public Erasing erasing() {
        return Erasing.EXPORT;
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(root -> isConversation(root)
                || isConversation(root.path("conversations").path(0)));
    }

    /** The export's other files look like tables, but hold no memory. */
    public static boolean isSideFile(Content content) {
        return content.input().named("message_feedback.json", "shared_conversations.json", "model_comparisons.json")
                && content.sibling("user.json").isPresent();
    }

    private static boolean isConversation(JsonNode record) {
        return record.path("mapping").valueStream().anyMatch(node -> node.has("message") || node.has("children"));
    }

    @Override
    public void read(Reading reading) {
        JsonNode user = reading.content()
                .sibling("user.json")
                .map(file -> JsonTrees.parseOrMissing(file.textHead(1 << 16)))
                .orElse(Json.object());
        reading.eachJson(Set.of("conversations"), item -> {
            JsonNode conversation = item.value();
            JsonNode nodes = conversation.path("mapping");
            if (!nodes.isObject()) {
                reading.sink().reject(item.place(), "The conversation has no mapping of messages.");
                return;
            }
            List<String> visible = visible(conversation);
            Set<String> order = new LinkedHashSet<>(visible);
            order.addAll(nodes.propertyNames());
            int index = 0;
            for (String id : order) {
                boolean abandoned = !visible.isEmpty() && index >= visible.size();
                JsonNode message = nodes.path(id).path("message");
                String place = item.place() + ", node " + ++index;
                if (message.isObject()) {
                    reading.emitMessage(
                            place,
                            text(message.path("content")),
                            text -> draft(reading, conversation, message, text, user)
                                    .withSourceId(message.has("id") ? JsonValues.first(message, "id") : id)
                                    .withLifecycle(abandoned ? Status.DELETED : Status.ACTIVE));
                }
            }
        });
    }

    /** The thread that the user sees, from its root. If it is broken, nothing is known to be abandoned. */
    private static List<String> visible(JsonNode conversation) {
        JsonNode nodes = conversation.path("mapping");
        Set<String> upwards = new LinkedHashSet<>();
        String id = JsonValues.text(conversation, "current_node");
        while (nodes.has(id) && upwards.add(id)) {
            id = JsonValues.text(nodes.path(id), "parent");
        }
        List<String> thread = new ArrayList<>(id.isEmpty() || nodes.has(id) ? upwards : Set.of());
        Collections.reverse(thread);
        return thread;
    }

    private static String text(JsonNode content) {
        Stream<String> fields = Stream.of(
                        "text", "result", "content", "user_profile", "user_instructions", "model_set_context")
                .map(field -> JsonValues.text(content, field));
        Stream<String> thoughts =
                content.path("thoughts").valueStream().map(thought -> JsonValues.text(thought, "content"));
        return Messages.joined(Stream.of(Stream.of(Messages.text(content.path("parts"))), fields, thoughts)
                .flatMap(texts -> texts));
    }

    private static Draft draft(Reading reading, JsonNode conversation, JsonNode message, String text, JsonNode user) {
        String role = JsonValues.first(message.path("author"), "role");
        String type = JsonValues.text(message.path("content"), "content_type");
        boolean remembered = JsonValues.text(message, "recipient").equals("bio") || type.endsWith("_editable_context");
        Draft draft = remembered ? Draft.note(text).withRole(role) : Draft.turn(role, text);
        draft = Messages.with(draft, Fields.TITLE, JsonValues.text(conversation, "title"));
        draft = Messages.with(draft, "user_email", JsonValues.text(user, "email"));
        draft = Messages.with(
                draft,
                "hidden",
                JsonValues.isSet(message.path("metadata").path("is_visually_hidden_from_conversation")) ? "true" : "");
        Instant time = reading.time(message, "create_time");
        return draft.withScope(Scope.ofUser(JsonValues.first(user, "id"))
                        .withSession(JsonValues.first(conversation, "id", "conversation_id")))
                .withOrigin(type.startsWith("tether_") || type.equals("sonic_webpage") ? Origin.WEB : null)
                .withCreatedAt(time != null ? time : reading.time(conversation, "create_time"));
    }
}
