package dev.memwarden.readers.openclaw;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.transcript.Pieces;
import dev.memwarden.readers.transcript.Rewinds;
import dev.memwarden.readers.transcript.TranscriptFormat;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A transcript in an OpenClaw agent's sessions folder, or that folder's sessions.json. */
public final class OpenClawSession extends TranscriptFormat {
    /** What the gateway puts before a message from a chat: who sent it, and what it replies to. */
    private static final Pattern ENVELOPE =
            Pattern.compile("(?s)\\s*+[^\\n]{1,80}\\(untrusted[^\\n]{0,40}\\):\\n```json\\n(.*?)\\n```");

    private static final Pattern INSERTED = Pattern.compile(
            "\\s*+(?:System: \\[|\\[System Message]|\\[cron:|\\[Inter-session message]|Read HEARTBEAT\\.md|Pre-compaction memory flush|A new session was started via)");

    public OpenClawSession() {
        super("openclaw-session", "OpenClaw session");
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(line -> switch (JsonValues.text(line, "type")) {
            case "session" -> line.has("id") && line.has("cwd");
            case "message" -> line.has("parentId") && line.path("message").has("role");
            default -> isIndex(line);
        });
    }

    private static boolean isIndex(JsonNode record) {
        return record.propertyStream()
                .anyMatch(entry ->
                        entry.getKey().startsWith("agent:") && entry.getValue().has("sessionId"));
    }

    @Override
    protected Function<JsonFile.Item, Pieces> reader(Reading reading) {
        Set<String> abandoned = Rewinds.in(
                reading,
                "id",
                "parentId",
                line -> JsonValues.text(line.at("/message/role")).equals("user"));
        boolean deleted = reading.content().input().name().matches(".*\\.jsonl\\.(?:deleted|reset)\\b.*");
        JsonNode header = reading.json().outline();
        String session = JsonValues.text(header, "type").equals("session") ? JsonValues.first(header, "id") : null;
        return item -> {
            JsonNode line = item.value();
            String id = JsonValues.first(line, "id");
            Status status = deleted || (id != null && abandoned.contains(id)) ? Status.DELETED : Status.ACTIVE;
            return line(line)
                    .identify(id)
                    .map(draft -> draft.withScope(draft.scope().withSession(session))
                            .withCreatedAt(
                                    reading.time(line.has("timestamp") ? line : line.path("message"), "timestamp"))
                            .withLifecycle(status));
        };
    }

    static Pieces line(JsonNode line) {
        Pieces pieces = new Pieces();
        if (isIndex(line)) {
            line.forEach(entry -> pieces.passOver(
                    entry.path("skillsSnapshot"), entry.path("systemPromptReport"), entry.path("sessionFile")));
        }
        switch (JsonValues.text(line, "type")) {
            case "message" -> addMessage(line.path("message"), pieces.ifEmpty("empty message"));
            case "compaction", "branch_summary" -> pieces.add(line.path("summary"), Pieces::summary);
            case "custom_message" -> pieces.add(line.path("content"), Pieces::notice);
            default -> {}
        }
        return pieces.addRest(line, "/message/details", Pieces::notice).addRest(line);
    }

    private static void addMessage(JsonNode message, Pieces pieces) {
        JsonNode content = message.path("content");
        switch (JsonValues.text(message, "role")) {
            case "user" -> {
                boolean person = JsonValues.text(message.at("/provenance/kind")).matches("|external_user");
                Pieces.texts(content).forEach(text -> addPrompt(text, person, pieces));
            }
            case "assistant" -> {
                for (JsonNode part : content.isArray() ? content : List.of(content)) {
                    switch (JsonValues.text(part, "type")) {
                        case "toolCall", "toolUse", "tool_use" ->
                            pieces.addCall(part, call -> call).passOver(part.path("partialJson"));
                        case "thinking" -> pieces.add(part.path("thinking"), Pieces::thought);
                        default -> pieces.add(part, text -> Draft.turn("assistant", text));
                    }
                }
            }
            case "toolResult" -> pieces.add(content, Pieces::result);
            case "bashExecution" ->
                pieces.add(message.path("command"), Pieces::notice).add(message.path("output"), Pieces::result);
            default -> pieces.add(content, Pieces::notice).add(message.path("summary"), Pieces::summary);
        }
    }

    private static void addPrompt(JsonNode value, boolean person, Pieces pieces) {
        String text = JsonValues.text(value);
        ObjectNode sender = Json.object();
        List<String> envelopes = new ArrayList<>();
        int end = 0;
        for (Matcher envelope = ENVELOPE.matcher(text);
                envelope.region(end, text.length()).lookingAt(); ) {
            end = envelope.end();
            envelopes.add(envelope.group(1).strip());
            if (envelope.group().strip().matches("(?s)(?:Conversation info|Sender) .*")
                    && JsonTrees.parseOrMissing(envelope.group(1)) instanceof ObjectNode fields) {
                sender.setAll(fields);
            }
        }
        boolean typed =
                person && !INSERTED.matcher(text).region(end, text.length()).lookingAt();
        Scope scope = Scope.defaults().withUser(JsonValues.first(sender, "sender_id", "id", "e164"));
        pieces.addPart(
                        value,
                        text.substring(end),
                        said -> (typed ? Draft.turn("user", said) : Pieces.notice(said))
                                .withSpeaker(JsonValues.first(sender, "name", "sender", "label"))
                                .withScope(scope))
                .addParts(
                        Pieces.notice(String.join("\n", envelopes))
                                .withScope(scope)
                                .withSourceId("#envelope"),
                        value,
                        envelopes);
    }
}
