package dev.memwarden.readers.claude;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Branches;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import tools.jackson.databind.JsonNode;

/** Claude.ai's export: conversations with their attachments, and what it remembers of the account. */
public final class ClaudeExport extends Format {
    public ClaudeExport() {
        super("claude-ai", "Claude.ai export");
    }

    @Override
    public Erasing erasing() {
        return Erasing.EXPORT;
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(record -> record.has("chat_messages")
                || record.has("conversations_memory")
                || record.path("conversations").path(0).has("chat_messages")
                || isAccount(record));
    }

    private static boolean isAccount(JsonNode record) {
        return record.has("uuid") && record.has("full_name") && record.has("email_address");
    }

    @Override
    public void read(Reading reading) {
        Map<String, JsonNode> accounts = new HashMap<>();
        reading.content()
                .sibling("users.json")
                .ifPresent(file -> JsonTrees.parseOrMissing(file.textHead(1 << 22))
                        .forEach(account -> accounts.put(JsonValues.text(account, "uuid"), account)));
        reading.eachJson(Set.of("conversations"), item -> {
            JsonNode record = item.value();
            String user = record.has("account")
                    ? JsonValues.text(record.path("account"), "uuid")
                    : JsonValues.text(record, "account_uuid");
            JsonNode account = accounts.getOrDefault(user, Json.object());
            UnaryOperator<Draft> owned = draft -> Messages.with(
                            Messages.with(draft, "user_name", JsonValues.text(account, "full_name")),
                            "user_email",
                            JsonValues.text(account, "email_address"))
                    .withScope(Scope.ofUser(user).withSession(JsonValues.first(record, "uuid")));
            if (isAccount(record)) {
                reading.sink().skip("account");
            } else if (record.has("conversations_memory") || record.has("project_memories")) {
                memories(reading, item.place(), record, owned);
            } else {
                conversation(reading, item.place(), record, owned);
            }
        });
    }

    private static void memories(Reading reading, String place, JsonNode record, UnaryOperator<Draft> owned) {
        reading.emitMessage(
                place,
                JsonValues.text(record, "conversations_memory"),
                text -> owned.apply(Drafts.note(text, null).withSourceId("conversations_memory")));
        record.path("project_memories")
                .properties()
                .forEach(project -> reading.emitMessage(
                        place,
                        JsonValues.text(project.getValue()),
                        text -> owned.apply(Drafts.note(text, null).withSourceId(project.getKey()))));
    }

    /** Of retries and edits, the one that the conversation went on from is active. The others count as deleted. */
    private static void conversation(Reading reading, String place, JsonNode conversation, UnaryOperator<Draft> owned) {
        Set<String> abandoned = abandoned(conversation);
        int index = 0;
        for (JsonNode message : conversation.path("chat_messages")) {
            UnaryOperator<Draft> details = draft -> owned.apply(
                            Messages.with(draft, "conversation", JsonValues.text(conversation, "name")))
                    .withCreatedAt(reading.time(message, "created_at"))
                    .withLifecycle(
                            abandoned.contains(JsonValues.text(message, "uuid")) ? Status.DELETED : Status.ACTIVE);
            message(reading, place + ", message " + ++index, message, details);
        }
        if (index == 0) {
            reading.sink().skip("empty conversation");
        }
    }

    private static Set<String> abandoned(JsonNode conversation) {
        Branches branches = new Branches();
        for (JsonNode message : conversation.path("chat_messages")) {
            branches.add(
                    JsonValues.text(message, "uuid"),
                    JsonValues.text(message, "parent_message_uuid"),
                    JsonValues.text(message, "sender"));
        }
        return branches.abandoned(JsonValues.text(conversation, "current_leaf_message_uuid"));
    }

    private static void message(Reading reading, String place, JsonNode message, UnaryOperator<Draft> details) {
        String id = JsonValues.first(message, "uuid");
        Messages.Parts blocks = Messages.Parts.of(message.path("content"), Json.array());
        Messages.Parts parts = blocks.said().isBlank()
                ? new Messages.Parts(JsonValues.text(message, "text"), blocks.calls(), blocks.thought())
                : blocks;
        String sender = JsonValues.text(message, "sender");
        Messages.emit(
                reading,
                place,
                sender.equals("human") ? "user" : sender,
                parts,
                draft -> details.apply(draft).withSourceId(id));
        String results = Messages.results(message.path("content"));
        if (!results.isEmpty()) {
            reading.emit(
                    place,
                    () -> details.apply(Draft.turn("tool", results)).withSourceId(id == null ? null : id + "#result"));
        }
        int index = 0;
        for (JsonNode attachment : message.path("attachments")) {
            String attachmentId = id == null ? null : id + "#attachment-" + ++index;
            reading.emitMessage(
                    place,
                    JsonValues.text(attachment, "extracted_content"),
                    text -> details.apply(Messages.with(
                                    Draft.of(Tier.EPISODIC, "attachment", text),
                                    "file",
                                    JsonValues.text(attachment, "file_name")))
                            .withOrigin(Origin.DOCUMENT)
                            .withSourceId(attachmentId));
        }
    }
}
