package dev.memwarden.readers.format;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Tier;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The shapes that chat messages share across systems: content in parts, and calls to tools. */
public final class Messages {
    private static final Set<String> PRIVATE =
            Set.of("thinking", "reasoning", "redacted_thinking", "redacted_reasoning");

    private Messages() {}

    /** What was said: the string, or the text parts in order. */
    public static String text(JsonNode content) {
        if (!content.isArray()) {
            return content.isObject() && content.has("text")
                    ? JsonValues.text(content, "text")
                    : JsonValues.text(content);
        }
        return joined(content.valueStream()
                .filter(part -> !PRIVATE.contains(JsonValues.text(part, "type")))
                .map(part -> part.isString() ? part.asString() : JsonValues.text(part, "text")));
    }

    /** The reasoning parts, which a reader of the chat does not see. */
    static String thought(JsonNode content) {
        return joined(content.valueStream()
                .filter(part -> PRIVATE.contains(JsonValues.text(part, "type")))
                .map(part -> JsonValues.text(part, "thinking", "reasoning", "text")));
    }

    /** Each call on a line, as its name and its arguments. */
    public static String calls(JsonNode toolCalls) {
        return joined(toolCalls.valueStream().map(Messages::call));
    }

    public static String call(JsonNode call) {
        JsonNode function = call.has("function") ? call.path("function") : call;
        String arguments = JsonValues.text(function, "arguments", "args", "input");
        JsonNode parsed = JsonTrees.parseOrMissing(arguments);
        // Written again, so that an escaped name can be found by a search.
        return JsonValues.text(function, "name") + " " + (parsed.isContainer() ? parsed.toString() : arguments);
    }

    /** One record for a message: what it says, else what it calls, else what it thinks. The rest is metadata. */
    public static void emit(
            Reading reading, String place, @Nullable String role, Parts parts, UnaryOperator<Draft> details) {
        reading.emitMessage(place, parts.main(), text -> details.apply(parts.draft(role)));
    }

    public static String joined(Stream<String> texts) {
        return texts.filter(text -> !text.isBlank()).collect(Collectors.joining("\n"));
    }

    /** The draft with more metadata, leaving out what is blank. */
    public static Draft with(Draft draft, String field, String value) {
        return value.isBlank() ? draft : draft.withMetadata(field, value);
    }

    /** The three kinds of text that one message can hold. */
    public record Parts(String said, String calls, String thought) {
        /** Of a message in OpenAI's shape, or Anthropic's, whose calls are parts of the content. */
        public static Parts of(JsonNode content, JsonNode toolCalls) {
            Stream<String> uses = content.valueStream()
                    .filter(part -> JsonValues.text(part, "type").equals("tool_use"))
                    .map(Messages::call);
            String calls = Messages.calls(toolCalls);
            return new Parts(text(content), calls.isEmpty() ? joined(uses) : calls, Messages.thought(content));
        }

        public String main() {
            return !said.isBlank() ? said : !calls.isBlank() ? calls : thought;
        }

        public Draft draft(@Nullable String role) {
            String text = main();
            boolean onlyCalls = said.isBlank() && !calls.isBlank();
            Draft draft = Draft.of(Tier.EPISODIC, onlyCalls ? Kinds.TOOL_CALL : Kinds.TURN, text)
                    .withRole(role);
            return with(
                    with(draft, "tool_calls", onlyCalls ? "" : calls), "thought", thought.equals(text) ? "" : thought);
        }
    }

    /** What tools returned inside a message's parts. It is a record of its own, since its origin is the tool. */
    public static String results(JsonNode content) {
        return joined(content.valueStream()
                .filter(part -> JsonValues.text(part, "type").equals("tool_result"))
                .map(part -> text(part.path("content"))));
    }
}
