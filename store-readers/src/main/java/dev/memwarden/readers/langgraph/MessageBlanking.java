package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonValues;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Empties a message that has to stay, since a model refuses a call with no result, and a result with no call. */
final class MessageBlanking {
    private static final Set<String> PAIRED_PARTS = Set.of("tool_use", "tool_result");
    private static final Set<String> STRUCTURE = Set.of("id", "type", "role", "tool_call_id", "status", "tool_calls");
    private static final List<String> CALLS = List.of("tool_calls", "invalid_tool_calls");

    private MessageBlanking() {}

    static boolean isPaired(Message message) {
        return message.role().equals("tool")
                || CALLS.stream()
                        .anyMatch(calls -> !message.fields().path(calls).isEmpty())
                || !pairedParts(message.fields()).isEmpty();
    }

    static void blank(Message message) {
        ObjectNode fields = message.fields();
        List<JsonNode> paired = pairedParts(fields);
        JsonNode invalid = fields.path("invalid_tool_calls").deepCopy();
        for (String name : List.copyOf(fields.propertyNames())) {
            JsonNode value = fields.path(name);
            boolean toolsName = name.equals("name") && message.role().equals("tool");
            if (name.equals("artifact") || name.equals("usage_metadata")) {
                fields.putNull(name);
            } else if (!STRUCTURE.contains(name) && !toolsName && !value.isBoolean()) {
                fields.set(name, value.isObject() ? Json.object() : value.isArray() ? Json.array() : fields.nullNode());
            }
        }
        if (!invalid.isEmpty()) {
            fields.set("invalid_tool_calls", invalid);
        }
        CALLS.forEach(calls -> fields.path(calls).forEach(MessageBlanking::blankCall));
        if (paired.isEmpty()) {
            fields.put("content", Mention.REDACTED);
        } else {
            paired.forEach(MessageBlanking::blankCall);
            ArrayNode content = fields.putArray("content").addAll(paired);
            content.addObject().put("type", "text").put("text", Mention.REDACTED);
        }
    }

    private static void blankCall(JsonNode call) {
        if (!(call instanceof ObjectNode fields)) {
            return;
        }
        blankCall(fields.path("function"));
        for (String arguments : List.of("args", "arguments", "input", "partial_json")) {
            if (fields.path(arguments).isString()) {
                fields.put(arguments, "{}");
            } else if (fields.has(arguments)) {
                fields.putObject(arguments);
            }
        }
        List.of("content", "error").stream().filter(fields::has).forEach(name -> fields.put(name, Mention.REDACTED));
    }

    private static List<JsonNode> pairedParts(JsonNode fields) {
        return fields.path("content")
                .valueStream()
                .filter(part -> PAIRED_PARTS.contains(JsonValues.text(part, "type")))
                .toList();
    }
}
