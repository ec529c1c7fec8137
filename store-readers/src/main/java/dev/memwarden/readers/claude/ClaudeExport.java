package dev.memwarden.readers.claude;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Branches;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.transcript.Pieces;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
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
                || record.path("memory_files").isArray()
                || isProject(record)
                || isAccount(record));
    }

    private static boolean isProject(JsonNode record) {
        return record.has("uuid") && (record.has("prompt_template") || (record.has("docs") && record.has("creator")));
    }

    private static boolean isAccount(JsonNode record) {
        return record.has("uuid") && record.has("full_name") && record.has("email_address");
    }

    @Override
    public void read(Reading reading) {
        Map<String, JsonNode> accounts = ClaudeAccounts.near(reading.content());
        reading.eachJson(Set.of("conversations"), item -> {
            JsonNode record = item.value();
            String user = record.has("account_uuid")
                    ? JsonValues.text(record, "account_uuid")
                    : JsonValues.text(record.path(isProject(record) ? "creator" : "account"), "uuid");
            JsonNode account = accounts.getOrDefault(user, record.path("creator"));
            UnaryOperator<Draft> owned = draft -> Messages.with(
                            Messages.with(draft, "user_name", JsonValues.text(account, "full_name")),
                            "user_email",
                            JsonValues.text(account, "email_address"))
                    .withScope(Scope.ofUser(user).withSession(JsonValues.first(record, "uuid")));
            if (isAccount(record)) {
                reading.sink().skip("account");
            } else if (isProject(record)) {
                project(reading, item.place(), record, owned);
            } else if (Stream.of("conversations_memory", "project_memories", "memory_files")
                    .anyMatch(record::has)) {
                memories(reading, item.place(), record, owned);
            } else {
                conversation(reading, item.place(), record, owned);
            }
        });
    }

    private static void project(Reading reading, String place, JsonNode project, UnaryOperator<Draft> owned) {
        UnaryOperator<Draft> details =
                draft -> owned.apply(Messages.with(draft, "project", JsonValues.text(project, "name")))
                        .withCreatedAt(reading.time(project, "updated_at", "created_at"));
        String about = Messages.joined(Stream.of("name", "description").map(field -> JsonValues.text(project, field)));
        reading.emitMessage(
                place, about, text -> details.apply(Drafts.note(text, "user").withSourceId("description")));
        reading.emitMessage(
                place,
                JsonValues.text(project, "prompt_template"),
                text -> details.apply(Draft.of(Tier.PROCEDURAL, "instructions", text)
                        .withOrigin(Origin.USER)
                        .withSourceId("prompt_template")));
        int index = 0;
        for (JsonNode document : project.path("docs")) {
            reading.emitMessage(
                    place + ", document " + ++index,
                    JsonValues.text(document, "content"),
                    text -> details.apply(Messages.with(
                                    Pieces.attachment(text), "file", JsonValues.text(document, "filename")))
                            .withSourceId(JsonValues.first(document, "uuid")));
        }
    }

    private static void memories(Reading reading, String place, JsonNode record, UnaryOperator<Draft> owned) {
        int index = 0;
        for (JsonNode file : record.path("memory_files")) {
            reading.emitMessage(
                    place + ", file " + ++index,
                    JsonValues.text(file, "content"),
                    text -> owned.apply(Messages.with(Drafts.note(text, null), "file", JsonValues.text(file, "path")))
                            .withSourceId(JsonValues.first(file, "path"))
                            .withCreatedAt(reading.time(file, "updated_at")));
        }
        if (record.has("conversations_memory")) {
            reading.emitMessage(
                    place,
                    JsonValues.text(record, "conversations_memory"),
                    text -> owned.apply(Drafts.note(text, null).withSourceId("conversations_memory")));
        }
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
                            Messages.with(draft, Fields.TITLE, JsonValues.text(conversation, "name")))
                    .withCreatedAt(reading.time(message, "created_at"))
                    .withLifecycle(
                            abandoned.contains(JsonValues.text(message, "uuid")) ? Status.DELETED : Status.ACTIVE);
            message(reading, place + ", message " + ++index, message, details);
        }
        String summary = JsonValues.text(conversation, "summary");
        if (!summary.isBlank()) {
            reading.emit(
                    place + ", summary",
                    () -> owned.apply(Messages.with(
                                    Pieces.summary(summary), Fields.TITLE, JsonValues.text(conversation, "name")))
                            .withSourceId("summary")
                            .withCreatedAt(reading.time(conversation, "updated_at", "created_at")));
        } else if (index == 0) {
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
                                    Pieces.attachment(text), "file", JsonValues.text(attachment, "file_name")))
                            .withSourceId(attachmentId));
        }
    }

    @Override
    public Map<String, String> passedOver() {
        return Map.of(
                "full_name",
                "the account's holder",
                "email_address",
                "the account's holder",
                "verified_phone_number",
                "the account's holder");
    }
}
