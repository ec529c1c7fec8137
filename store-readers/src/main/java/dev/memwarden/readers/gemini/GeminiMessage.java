package dev.memwarden.readers.gemini;

import dev.memwarden.engine.Draft;
import dev.memwarden.readers.format.Messages;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.transcript.Pieces;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The records of one message, as Gemini CLI records it or as it sends it to the model. */
final class GeminiMessage {
    private static final String FILES = "--- Content from referenced files ---";
    private static final String END_OF_FILES = "--- End of content ---";
    private static final Pattern LABEL = Pattern.compile("\\s*+Content from @[^\\n]*:\\s*+");
    private static final Pattern HOSTS_OWN =
            Pattern.compile("\\s*+(?:<session_context>\\s*+)?This is the Gemini CLI\\.");
    private static final Pattern INSERTED =
            Pattern.compile("\\s*+(?:<(?:state_snapshot|hook_context|session_context)>|System: )");

    /** Run without a terminal, the host puts a hook's context, with its brackets escaped, before the prompt. */
    private static final Pattern AFTER_CONTEXT =
            Pattern.compile("(?s)\\s*+<hook_context>([^<]*+)</hook_context>\\s*+(.+)");

    private static final Pattern ADDITIONS =
            Pattern.compile(Pattern.quote(FILES) + "|\\nContent from @[^\\n]*:\\n|<system_note>|<hook_context>");

    private GeminiMessage() {}

    /** The part of a prompt that a person typed, where its parts have been joined into one text. */
    static String typed(String prompt) {
        Matcher afterContext = AFTER_CONTEXT.matcher(prompt);
        String rest = afterContext.matches() ? afterContext.group(2) : prompt;
        return INSERTED.matcher(rest).lookingAt() || HOSTS_OWN.matcher(rest).lookingAt()
                ? ""
                : ADDITIONS.split(rest, 2)[0].strip();
    }

    static Pieces of(JsonNode message, boolean isCopy) {
        Pieces pieces = new Pieces().copies(isCopy);
        String sender = JsonValues.text(message, "type", "role");
        JsonNode content = message.has("parts")
                ? message.path("parts")
                : message.has("content") ? message.path("content") : message.path("text");
        // A recorded message has its calls and their results in toolCalls, and any such parts repeat those.
        addParts(content, sender, pieces, isCopy || message.has("type"), isCopy);
        for (int at = 0; at < message.path("thoughts").size(); at++) {
            JsonNode thought = message.path("thoughts").path(at);
            List<JsonNode> texts = Stream.of("subject", "description")
                    .flatMap(field -> Pieces.texts(thought.path(field)).stream())
                    .toList();
            pieces.add(
                    Pieces.thought(Messages.joined(texts.stream().map(JsonValues::text)))
                            .withSourceId("#thought-" + at),
                    texts);
        }
        for (int at = 0; at < message.path("toolCalls").size(); at++) {
            JsonNode call = message.path("toolCalls").path(at);
            String id = "#call-" + at;
            pieces.addCall(call, draft -> draft.withSourceId(id))
                    .passOver(call.path("description"), call.path("displayName"));
            List<JsonNode> results = strings(call.path("result")).toList();
            pieces.add(result(results).withSourceId(id + "-result"), results);
        }
        return pieces.addRest(message);
    }

    /** Parts that repeat a message, whoever sent it. */
    static void addParts(JsonNode content, String sender, Pieces pieces) {
        addParts(content, sender, pieces, true, true);
    }

    private static void addParts(JsonNode content, String sender, Pieces pieces, boolean toolsRepeat, boolean isCopy) {
        boolean inFiles = false;
        for (JsonNode part : content.isArray() ? content : List.of(content)) {
            pieces.copies(toolsRepeat);
            if (part.has("functionCall")) {
                pieces.addCall(
                        part.path("functionCall"),
                        call -> toolsRepeat
                                ? call.withSourceId("#" + call.text().hashCode())
                                : call);
            } else if (part.has("functionResponse")) {
                List<JsonNode> results = strings(part).toList();
                pieces.add(result(results), results);
            }
            pieces.copies(isCopy);
            for (JsonNode value : Pieces.texts(part)) {
                String text = JsonValues.text(value).strip();
                Matcher afterContext = AFTER_CONTEXT.matcher(text);
                if (text.equals(FILES) || text.equals(END_OF_FILES)) {
                    inFiles = text.equals(FILES);
                    pieces.passOver(value);
                } else if (HOSTS_OWN.matcher(text).lookingAt()
                        || (inFiles && LABEL.matcher(text).matches())) {
                    pieces.passOver(value);
                } else if (!inFiles && afterContext.matches()) {
                    pieces.addPart(value, afterContext.group(1), Pieces::notice)
                            .addPart(value, afterContext.group(2), said -> said(sender, part, said));
                } else {
                    pieces.add(value, inFiles ? Pieces::attachment : said -> said(sender, part, said));
                }
            }
        }
    }

    private static Draft said(String sender, JsonNode part, String text) {
        if (JsonValues.isSet(part.path("thought"))) {
            return Pieces.thought(text);
        }
        return switch (sender) {
            case "gemini", "model" -> Draft.turn("assistant", text);
            case "user" -> INSERTED.matcher(text).lookingAt() ? Pieces.notice(text) : Draft.turn("user", text);
            default -> Pieces.notice(text);
        };
    }

    private static Draft result(List<JsonNode> strings) {
        return Pieces.result(Messages.joined(strings.stream().map(JsonValues::text)));
    }

    /** The strings of a tool's result, without the name and the id of its call. */
    private static Stream<JsonNode> strings(JsonNode result) {
        if (result.has("functionResponse")) {
            return strings(result.at("/functionResponse/response"));
        } else if (result.has("inlineData")) {
            return Stream.empty();
        }
        return result.isString()
                ? Pieces.texts(result).stream()
                : result.propertyStream().findAny().isEmpty()
                        ? result.valueStream().flatMap(GeminiMessage::strings)
                        : result.propertyStream()
                                .filter(field -> !field.getKey().equals("type"))
                                .flatMap(field -> strings(field.getValue()));
    }
}
