package dev.memwarden.readers.langgraph;

import dev.memwarden.readers.input.JsonValues;
import java.util.Locale;
import java.util.Optional;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A message in any of the shapes that LangChain saves. The id is empty until the graph gives it one. */
public record Message(String id, String role, ObjectNode fields) {
    /** Empty if the value is no message. */
    static Optional<Message> of(JsonNode value) {
        boolean wrapped = value.has("lc") && value.path("id").isArray();
        JsonNode content = wrapped ? value.path("kwargs") : value;
        if (!(content instanceof ObjectNode fields) || !fields.has("content")) {
            return Optional.empty();
        }
        String role = wrapped
                ? roleOf(JsonValues.text(value.path("id").path(value.path("id").size() - 1)), fields)
                : "";
        role = role.isEmpty() ? roleOf(JsonValues.text(fields, "role", "type"), fields) : role;
        return role.isEmpty()
                ? Optional.empty()
                : Optional.of(new Message(JsonValues.text(fields, "id"), role, fields));
    }

    private static String roleOf(String type, JsonNode fields) {
        return switch (type.toLowerCase(Locale.ROOT).replaceFirst("message(chunk)?$", "")) {
            case "human", "user" -> "user";
            case "ai", "assistant" -> "assistant";
            case "tool", "function" -> "tool";
            case "system" -> "system";
            case "chat" -> JsonValues.text(fields, "role");
            default -> "";
        };
    }
}
