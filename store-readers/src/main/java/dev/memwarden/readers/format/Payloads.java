package dev.memwarden.readers.format;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.Dates;
import dev.memwarden.readers.input.JsonValues;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** What a vector store keeps beside a vector, under the names that Mem0, LangChain, LlamaIndex and others give it. */
public final class Payloads {
    /** The fields that say whose a record is. */
    public static final Set<String> OWNERS =
            Set.of("app_id", "tenant_id", "user_id", "userId", "agent_id", "agentId", "run_id", "runId", "session_id");

    private static final List<String> TEXTS = List.of(
            "chroma:document",
            "page_content",
            "document",
            "data",
            "memory",
            "text",
            "content",
            "body",
            "information",
            "_node_content.text");
    private static final List<String> TIMES = List.of("created_at", "createdAt", "timestamp");

    private Payloads() {}

    /** The usual field for the text or, failing that, the longest that has a letter. Empty if there is none. */
    public static String text(JsonNode payload) {
        Map<String, String> fields = fields(payload);
        return fields.getOrDefault(textField(fields), "");
    }

    public static boolean hasTextField(JsonNode payload) {
        return TEXTS.stream().anyMatch(payload::has);
    }

    public static boolean isMem0(JsonNode payload) {
        return payload.path("data").isString()
                && Stream.of("hash", "user_id", "userId", "agent_id", "run_id", "linked_memory_ids")
                        .anyMatch(payload::has);
    }

    /** Nothing says who wrote a document, unless it has a role or is one of Mem0's memories. */
    public static Draft draft(Reading reading, JsonNode payload, String collection) {
        Map<String, String> fields = fields(payload);
        ObjectNode named = Json.object();
        fields.forEach((field, value) -> named.put(field.replaceFirst("^metadata\\.", ""), value));
        String text = Objects.requireNonNullElse(fields.remove(textField(fields)), "");
        fields.keySet().removeAll(Set.of("hash", "text_lemmatized", "textLemmatized"));
        String role = JsonValues.first(named, "role");
        Scope scope = Drafts.scope(named);
        scope = scope.user().equals(Scope.DEFAULT)
                ? scope.withUser(JsonValues.first(named, "user", "customer_id", "owner_id"))
                : scope;
        Draft draft = Draft.note(text)
                .withRole(role)
                .withOrigin(role == null && isMem0(payload) ? Origin.AGENT : null)
                .withScope(scope.session().equals(Scope.DEFAULT) ? scope.withSession(collection) : scope)
                .withSpeaker(JsonValues.first(named, "actor_id"))
                .withLifecycle(payload.has("linked_memory_ids") ? Status.SUPERSEDED : Status.ACTIVE);
        Stream.of("user_id", "userId", "role").forEach(fields::remove);
        // The field is the application's own, and what cannot be read as a time stays as metadata.
        for (String field : TIMES) {
            if (draft.createdAt() == null
                    && Dates.isDate(
                            JsonValues.text(named, field), reading.options().dateOrder())) {
                draft = draft.withCreatedAt(reading.time(named, field));
                fields.remove(field);
            }
        }
        return draft.withMetadata(fields);
    }

    private static Map<String, String> fields(JsonNode payload) {
        JsonNode node = JsonValues.parsed(payload.path("_node_content"));
        return JsonValues.without(
                node.isObject() && payload instanceof ObjectNode object
                        ? object.deepCopy().set("_node_content", node)
                        : payload);
    }

    private static String textField(Map<String, String> fields) {
        return TEXTS.stream()
                .filter(fields::containsKey)
                .findFirst()
                .or(() -> fields.keySet().stream()
                        .filter(field -> !OWNERS.contains(field)
                                && fields.getOrDefault(field, "").codePoints().anyMatch(Character::isLetter))
                        .max(Comparator.comparing((String field) ->
                                        fields.getOrDefault(field, "").length())
                                .thenComparing(field -> field)))
                .orElse("");
    }
}
