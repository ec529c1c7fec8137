package dev.memwarden.readers.claude;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.DateOrder;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.StopReading;
import dev.memwarden.readers.format.Branches;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.table.Tables;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;

/** A Claude Code transcript, in which much that is marked "user" was never typed by a person. */
public final class ClaudeCodeTranscript extends Format {
    /** The kind of text that the host inserted: reminders, commands and their output. */
    public static final String NOTICE = "notice";

    /** The kind of the model's private reasoning. */
    public static final String THOUGHT = "thought";

    /** A request as it was sent, which only repeats other lines and the host's own instructions. */
    private static final String REQUEST = "api-request-blob";

    public ClaudeCodeTranscript() {
        super("claude-code", "Claude Code transcript");
    }

    /**
     * The records of one line, each with its true origin; none if the line holds no message. The first has the line's
     * uuid as its id. Calls and their results carry the metadata {@code toolUseId}.
     */
    public static List<Draft> drafts(JsonNode line) {
        String type = JsonValues.text(line, "type");
        if (type.equals(REQUEST)) {
            return List.of();
        }
        JsonNode content = line.path("message").path("content");
        List<Draft> drafts = new ArrayList<>();
        for (JsonNode block : content.isArray() ? content : List.of(content)) {
            switch (JsonValues.text(block, "type")) {
                case "tool_use" ->
                    drafts.add(Messages.with(
                                    Draft.of(Tier.EPISODIC, Kinds.TOOL_CALL, Messages.call(block)),
                                    "toolUseId",
                                    JsonValues.text(block, "id"))
                            .withRole("assistant"));
                case "tool_result" ->
                    drafts.add(Messages.with(
                            Draft.turn("tool", Messages.text(block.path("content"))),
                            "toolUseId",
                            JsonValues.text(block, "tool_use_id")));
                case "thinking" ->
                    drafts.add(Draft.of(Tier.EPISODIC, THOUGHT, JsonValues.text(block, "thinking"))
                            .withRole("assistant"));
                default -> addText(line, block.isString() ? block.asString() : JsonValues.text(block, "text"), drafts);
            }
        }
        drafts.removeIf(draft -> draft.text().isBlank());
        if (!type.equals("user") && !type.equals("assistant")) {
            drafts.replaceAll(draft -> notice(draft.text()));
        }
        String uuid = JsonValues.first(line, "uuid");
        String time = JsonValues.first(line, "timestamp");
        Scope scope = Scope.defaults()
                .withAgent(JsonValues.first(line, "agentId"))
                .withSession(JsonValues.first(line, "sessionId"));
        return IntStream.range(0, drafts.size())
                .mapToObj(at -> drafts.get(at)
                        .withSourceId(uuid == null || at == 0 ? uuid : uuid + "#" + (at + 1))
                        .withScope(scope)
                        .withCreatedAt(time == null ? null : Dates.parse(time, DateOrder.UNKNOWN)))
                .toList();
    }

    @Override
    public Erasing erasing() {
        return new Erasing.None("Memwarden does not write to Claude Code's transcripts.");
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(line ->
                line.has("type") && ((line.has("sessionId") && !Tables.hasPlainText(line)) || line.has("leafUuid")));
    }

    @Override
    public void read(Reading reading) {
        Set<String> abandoned = abandoned(reading);
        reading.eachJson(Set.of(), item -> {
            List<Draft> drafts;
            try {
                drafts = drafts(item.value());
            } catch (VaultException refusal) {
                reading.sink().reject(item.place(), refusal.getMessage());
                return;
            }
            Status status = abandoned.contains(JsonValues.text(item.value(), "uuid")) ? Status.DELETED : Status.ACTIVE;
            drafts.forEach(draft -> reading.emit(item.place(), () -> draft.withLifecycle(status)));
            if (drafts.isEmpty()) {
                reading.sink().skip(whySkipped(item.value()));
            }
        });
    }

    /** Only a second prompt at the same point is a rewind: parallel tool calls fork the tree too, and all count. */
    private static Set<String> abandoned(Reading reading) {
        Branches branches = new Branches();
        try {
            reading.json()
                    .each(
                            Set.of(),
                            item -> {
                                JsonNode line = item.value();
                                branches.add(
                                        JsonValues.text(line, "uuid"),
                                        JsonValues.text(line, "parentUuid"),
                                        isPrompt(line) ? "prompt" : null);
                                if (branches.isTooLarge()) {
                                    throw new StopReading();
                                }
                            },
                            ReadFaults.IGNORED);
        } catch (StopReading tooLarge) {
            reading.sink().warn("A transcript has more than 200,000 lines, so its abandoned branches stay active.");
        }
        return branches.abandoned("");
    }

    private static boolean isPrompt(JsonNode line) {
        try {
            return drafts(line).stream().anyMatch(draft -> draft.origin() == Origin.USER);
        } catch (VaultException rejectedLater) {
            return false;
        }
    }

    private static String whySkipped(JsonNode line) {
        if (JsonValues.text(line, "type").equals(REQUEST)) {
            return "copy of a request";
        }
        return line.has("message") ? "empty message" : "line with no message";
    }

    private static void addText(JsonNode line, String text, List<Draft> drafts) {
        String role = JsonValues.text(line.path("message"), "role");
        if (Origin.ofRole(role) != Origin.USER) {
            drafts.add(Draft.turn(role.isEmpty() ? "assistant" : role, text));
        } else if (JsonValues.isSet(line.path("isCompactSummary"))) {
            drafts.add(Draft.of(Tier.EPISODIC, Kinds.SUMMARY, text).withRole("system"));
        } else if (JsonValues.text(line, "type").equals("user")) {
            ClaudeCodePrompt prompt = ClaudeCodePrompt.of(line, text);
            // In a side chain the prompt comes from the main agent.
            Origin origin = JsonValues.isSet(line.path("isSidechain")) ? Origin.AGENT : Origin.USER;
            drafts.add(Draft.turn("user", prompt.typed()).withOrigin(origin));
            drafts.add(notice(prompt.inserted()));
        } else {
            drafts.add(notice(text));
        }
    }

    private static Draft notice(String text) {
        return Draft.of(Tier.EPISODIC, NOTICE, text).withRole("system").withOrigin(Origin.TOOL);
    }
}
