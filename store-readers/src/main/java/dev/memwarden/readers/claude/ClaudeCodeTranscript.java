package dev.memwarden.readers.claude;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.table.Tables;
import dev.memwarden.readers.transcript.Pieces;
import dev.memwarden.readers.transcript.Rewinds;
import dev.memwarden.readers.transcript.TranscriptFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** A Claude Code transcript, in which much that is marked "user" was never typed by a person. */
public final class ClaudeCodeTranscript extends TranscriptFormat {
    /** The kind of text that the host inserted: reminders, commands and their output. */
    public static final String NOTICE = Pieces.NOTICE;

    /** Attachments that are the same for everyone: the host's instructions, and lists of its tools. */
    private static final Pattern HOSTS_OWN = Pattern.compile(
            "environment|model|date|prompt_snapshot|remote_session_change|(?:deferred_tools|agent_listing)_delta|skill_listing");

    private static final Pattern PERSISTED = Pattern.compile(
            "(?s)\\s*+<persisted-output>\\s*+(?:[^\\n]*+\\n\\s*+Preview[^\\n]*+\\n)?(.*)</persisted-output>(.*)");

    public ClaudeCodeTranscript() {
        super("claude-code", "Claude Code transcript");
    }

    /**
     * The records of one line, each with its true origin; none if the line holds no message. The first has the line's
     * uuid as its id. Calls and their results carry the metadata {@code toolUseId}.
     */
    public static List<Draft> drafts(JsonNode line) {
        return placed(line, message(line)).drafts();
    }

    /** What a person typed into the queue, if this line tells of that. Usually a later line repeats it. */
    public static Optional<Draft> queued(JsonNode line) {
        Pieces pieces = new Pieces();
        if (JsonValues.text(line, "type").equals("queue-operation")) {
            Pieces.texts(line.path("content")).forEach(text -> addPrompt(line, line, text, pieces));
        }
        return placed(line, pieces).drafts().stream()
                .filter(draft -> draft.origin() == Origin.USER)
                .findFirst();
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(ClaudeCodeTranscript::isAgentsNote)
                || content.anyJson(line -> line.has("type")
                        && ((line.has("sessionId") && !Tables.hasPlainText(line))
                                || line.has("leafUuid")
                                || JsonValues.text(line, "type").equals("queue-operation")));
    }

    @Override
    protected Function<JsonFile.Item, Pieces> reader(Reading reading) {
        Set<String> abandoned = Rewinds.in(reading, "uuid", "parentUuid", ClaudeCodeTranscript::isPrompt);
        return item -> {
            JsonNode line = item.value();
            Status status = abandoned.contains(JsonValues.text(line, "uuid")) ? Status.DELETED : Status.ACTIVE;
            return placed(line, whole(line)).map(draft -> draft.withLifecycle(status));
        };
    }

    /** Small files that go with a transcript: a subagent's task, a to-do list, and the index of a project's sessions. */
    private static boolean isAgentsNote(JsonNode record) {
        return !record.has("type")
                && ((record.has("agentType") && record.has("description"))
                        || (record.has("activeForm") && record.has("status"))
                        || record.at("/entries/0").has("firstPrompt"));
    }

    private static boolean isPrompt(JsonNode line) {
        return line.has("message") && message(line).drafts().stream().anyMatch(draft -> draft.origin() == Origin.USER);
    }

    private static Pieces placed(JsonNode line, Pieces pieces) {
        String time = JsonValues.first(line, "timestamp");
        return pieces.identify(JsonValues.first(line, "uuid"))
                .map(draft -> draft.withScope(Scope.defaults()
                                .withAgent(JsonValues.first(line, "agentId"))
                                .withSession(JsonValues.first(line, "sessionId")))
                        .withCreatedAt(time == null ? null : Dates.parse(time, DateOrder.UNKNOWN)));
    }

    /** The message, and all that the line holds beside it. */
    private static Pieces whole(JsonNode line) {
        String type = JsonValues.text(line, "type");
        JsonNode attachment = line.path("attachment");
        String attached = JsonValues.text(attachment, "type");
        if (type.startsWith("api-request")) {
            return Pieces.none("copy of a request");
        } else if (type.equals("last-prompt")) {
            return Pieces.none("copy of another line");
        } else if (HOSTS_OWN.matcher(attached).matches()) {
            return Pieces.none("host's own instructions");
        } else if (isAgentsNote(line)) {
            return new Pieces().addRest(line, "", Pieces::summary);
        }
        Pieces pieces = message(line).ifEmpty(line.has("message") ? "empty message" : "line with no message");
        switch (type) {
            case "queue-operation" ->
                Pieces.texts(line.path("content")).forEach(text -> addPrompt(line, line, text, pieces.copies(true)));
            case "summary", "custom-title", "ai-title" ->
                Stream.of("summary", "customTitle", "aiTitle")
                        .forEach(field -> pieces.copies(true).add(line.path(field), Pieces::summary));
            case "system" -> pieces.add(line.path("content"), Pieces::notice);
            default -> {}
        }
        if (attached.contains("file") || attached.contains("memory")) {
            pieces.add(attachment.at("/content/file/content"), Pieces::attachment)
                    .addRest(line, "/attachment", Pieces::attachment);
        }
        return pieces.passOver(line.path("rendered"))
                .addRest(line, "/attachment", Pieces::notice)
                .addRest(line, "/hookInfos", Pieces::notice)
                .addRest(line, "/toolUseResult", Pieces::notice)
                .addRest(line);
    }

    private static Pieces message(JsonNode line) {
        Pieces pieces = new Pieces();
        String type = JsonValues.text(line, "type");
        JsonNode attachment = line.path("attachment");
        if (JsonValues.text(attachment, "type").equals("queued_command")) {
            boolean typed = JsonValues.text(attachment, "commandMode").matches("|prompt|bash");
            for (JsonNode text : Pieces.texts(attachment.path("prompt"))) {
                if (typed) {
                    addPrompt(
                            line,
                            attachment.has("origin") || attachment.has("isMeta") ? attachment : line,
                            text,
                            pieces);
                } else {
                    pieces.add(text, Pieces::notice);
                }
            }
            return pieces;
        }
        JsonNode content = line.path("message").path("content");
        if (!type.startsWith("api-request")) {
            (content.isArray() ? content : List.of(content)).forEach(block -> addBlock(line, block, pieces));
        }
        return type.equals("user") || type.equals("assistant")
                ? pieces
                : pieces.map(draft -> Pieces.notice(draft.text()));
    }

    private static void addBlock(JsonNode line, JsonNode block, Pieces pieces) {
        String role = JsonValues.text(line.path("message"), "role");
        switch (JsonValues.text(block, "type")) {
            case "tool_use" ->
                pieces.addCall(block, call -> Messages.with(call, "toolUseId", JsonValues.text(block, "id")));
            case "tool_result" ->
                pieces.add(
                        block.path("content"),
                        text -> Messages.with(
                                Pieces.result(unwrapped(text)), "toolUseId", JsonValues.text(block, "tool_use_id")));
            case "thinking" -> pieces.add(block.path("thinking"), Pieces::thought);
            default -> {
                if (Origin.ofRole(role) != Origin.USER) {
                    pieces.add(block, text -> Draft.turn(role.isEmpty() ? "assistant" : role, text));
                } else if (JsonValues.isSet(line.path("isCompactSummary"))) {
                    pieces.add(block, Pieces::summary);
                } else if (JsonValues.text(line, "type").equals("user")) {
                    Pieces.texts(block).forEach(text -> addPrompt(line, line, text, pieces));
                } else {
                    pieces.add(block, Pieces::notice);
                }
            }
        }
    }

    private static void addPrompt(JsonNode line, JsonNode marks, JsonNode value, Pieces pieces) {
        String text = JsonValues.text(value);
        ClaudeCodePrompt prompt = ClaudeCodePrompt.of(marks, text);
        // In a side chain the prompt comes from the main agent.
        Origin origin = JsonValues.isSet(line.path("isSidechain")) ? Origin.AGENT : Origin.USER;
        pieces.addParts(
                        Draft.turn("user", prompt.typed()).withOrigin(origin),
                        value,
                        ClaudeCodePrompt.partsOf(text, prompt.typed()))
                .addParts(Pieces.notice(prompt.inserted()), value, ClaudeCodePrompt.partsOf(text, prompt.inserted()));
    }

    /** A long result is kept in a file, and the line has its start under a note that says so. */
    private static String unwrapped(String result) {
        Matcher wrapper = PERSISTED.matcher(result);
        return wrapper.matches() ? (wrapper.group(1) + wrapper.group(2)).strip() : result;
    }
}
