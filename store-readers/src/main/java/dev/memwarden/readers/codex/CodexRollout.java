package dev.memwarden.readers.codex;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonFile;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.transcript.Pieces;
import dev.memwarden.readers.transcript.TranscriptFormat;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.StringNode;

/** A session of Codex CLI. The items that the model saw are the records, and the events repeat them for the screen. */
public final class CodexRollout extends TranscriptFormat {
    private static final Set<String> LINES =
            Set.of("session_meta", "response_item", "event_msg", "turn_context", "compacted");
    private static final Pattern HOSTS_OWN = Pattern.compile(
            "\\s*+<(?:environment_context|permissions instructions|collaboration_mode|(?:skills|apps|plugins)_instructions)>");
    private static final Pattern INSERTED = Pattern.compile(
            "(?s)\\s*+(?:# AGENTS\\.md instructions.*|<(\\w*_\\w*|skill|heartbeat|INSTRUCTIONS)[ >].*</\\1>\\s*|</?image\\b[^>]*>)");
    private static final String REQUEST = "## My request for Codex:";
    private static final String PIPED = "\n<stdin>\n";

    public CodexRollout() {
        super("codex-rollout", "Codex CLI session");
    }

    /** The part of a prompt that a person typed. */
    public static String typed(String prompt) {
        Pieces pieces = new Pieces();
        addPrompt(StringNode.valueOf(prompt), true, pieces);
        return pieces.drafts().stream()
                .filter(draft -> draft.origin() == Origin.USER)
                .map(draft -> draft.text().strip())
                .collect(Collectors.joining("\n"));
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(line -> (LINES.contains(JsonValues.text(line, "type"))
                        && line.path("payload").isObject())
                || JsonValues.text(line, "record_type").equals("state"));
    }

    @Override
    protected Function<JsonFile.Item, Pieces> reader(Reading reading) {
        NavigableMap<Long, Long> undone = rolledBack(reading);
        JsonNode first = reading.json().outline();
        JsonNode session = JsonValues.text(first, "type").equals("session_meta") ? first.path("payload") : first;
        Origin prompter = session.path("source").has("subagent") ? Origin.AGENT : Origin.USER;
        return item -> {
            Map.Entry<Long, Long> range = undone.floorEntry(item.line());
            Status status = range != null && item.line() <= range.getValue() ? Status.DELETED : Status.ACTIVE;
            return line(item.value())
                    .identify(null)
                    .map(draft -> draft.withOrigin(draft.origin().atMost(prompter))
                            .withScope(Scope.defaults().withSession(JsonValues.first(session, "id")))
                            .withCreatedAt(
                                    reading.time(item.value().has("timestamp") ? item.value() : session, "timestamp"))
                            .withLifecycle(status));
        };
    }

    /** The first and last lines of the turns that the user took back. */
    private NavigableMap<Long, Long> rolledBack(Reading reading) {
        NavigableMap<Long, Long> undone = new TreeMap<>();
        Deque<Long> prompts = new ArrayDeque<>();
        survey(reading, item -> {
            JsonNode payload = item.value().path("payload");
            if (JsonValues.text(payload, "role").equals("user")
                    && line(item.value()).drafts().stream().anyMatch(draft -> draft.origin() == Origin.USER)) {
                prompts.push(item.line());
            } else if (JsonValues.text(payload, "type").equals("thread_rolled_back")) {
                for (int turns = payload.path("num_turns").asInt(0); turns > 0 && !prompts.isEmpty(); turns--) {
                    long start = prompts.pop();
                    undone.tailMap(start).clear();
                    undone.put(start, item.line());
                }
            }
        });
        return undone;
    }

    private static Pieces line(JsonNode line) {
        JsonNode payload = line.path("payload");
        Pieces pieces = new Pieces();
        switch (JsonValues.text(line, "type")) {
            case "session_meta", "turn_context", "world_state" -> pieces.passOver(payload);
            case "response_item" -> addItem(payload, pieces);
            case "event_msg" -> addEvent(payload, pieces.copies(true));
            case "compacted" -> {
                pieces.add(payload.path("message"), Pieces::summary).copies(true);
                payload.path("replacement_history").forEach(item -> addItem(item, pieces));
                pieces.map(draft -> draft.withOrigin(draft.origin().atMost(Origin.AGENT)));
            }
            // The first releases wrote bare items.
            default -> addItem(line, pieces);
        }
        return pieces.addRest(line);
    }

    private static void addItem(JsonNode item, Pieces pieces) {
        String type = JsonValues.text(item, "type");
        String role = JsonValues.text(item, "role");
        if (type.endsWith("_output")) {
            pieces.add(
                    item.path("output").has("content") ? item.at("/output/content") : item.path("output"),
                    CodexRollout::result);
        } else if (type.endsWith("_call")) {
            pieces.addCall(item, call -> call);
        } else if (type.equals("reasoning")) {
            pieces.add(item.path("summary"), Pieces::thought).add(item.path("content"), Pieces::thought);
        } else if (role.equals("assistant")) {
            pieces.add(item.path("content"), text -> Draft.turn(role, text));
        } else if (!role.isEmpty()) {
            JsonNode senders = item.at("/internal_chat_message_metadata_passthrough/content_item_metadata");
            JsonNode content = item.path("content");
            for (int at = 0; at < Math.max(1, content.size()); at++) {
                boolean typed = role.equals("user")
                        && JsonValues.text(senders.path(at).at("/provenance/type"))
                                .matches("|user");
                Pieces.texts(content.isArray() ? content.path(at) : content)
                        .forEach(text -> addPrompt(text, typed, pieces));
            }
        }
    }

    private static void addEvent(JsonNode event, Pieces pieces) {
        JsonNode item = event.has("item") ? event.path("item") : event;
        JsonNode said = item.has("message") ? item.path("message") : item.path("content");
        switch (JsonValues.text(item, "type")) {
            case "user_message", "UserMessage" -> Pieces.texts(said).forEach(text -> addPrompt(text, true, pieces));
            case "agent_message", "AgentMessage" -> pieces.add(said, text -> Draft.turn("assistant", text));
            case "CommandExecution", "exec_command_end" ->
                pieces.passOver(item.path("command"), item.path("parsed_cmd"))
                        .add(item.path("aggregated_output"), Pieces::result);
            case "thread_settings_applied" -> pieces.passOver(event);
            default -> {}
        }
    }

    /** The host speaks in the user's role too, and an editor puts what it has open before the request. */
    private static void addPrompt(JsonNode value, boolean typed, Pieces pieces) {
        String text = JsonValues.text(value);
        int request = text.startsWith("# Context from my IDE") ? text.lastIndexOf(REQUEST) : -1;
        if (HOSTS_OWN.matcher(text).lookingAt()) {
            pieces.passOver(value).ifEmpty("host's own instructions");
        } else if (!typed || INSERTED.matcher(text).matches()) {
            pieces.add(value, Pieces::notice);
        } else if (request > 0 && text.indexOf('\n') < request) {
            pieces.addPart(value, text.substring(text.indexOf('\n') + 1, request), Pieces::notice)
                    .addPart(value, text.substring(request + REQUEST.length()), said -> Draft.turn("user", said));
        } else if (text.contains(PIPED)) {
            int piped = text.indexOf(PIPED);
            pieces.addPart(value, text.substring(0, piped).strip(), said -> Draft.turn("user", said))
                    .addPart(
                            value,
                            text.substring(piped + PIPED.length()).replaceFirst("\\n</stdin>\\s*+$", ""),
                            Pieces::attachment);
        } else {
            pieces.add(value, said -> Draft.turn("user", said));
        }
    }

    /** Older releases wrap a command's output in JSON, with its exit code. */
    private static Draft result(String output) {
        JsonNode wrapper = JsonTrees.parseOrMissing(output);
        return Pieces.result(
                wrapper.size() == 2
                                && wrapper.has("metadata")
                                && wrapper.path("output").isString()
                        ? wrapper.path("output").asString()
                        : output);
    }
}
