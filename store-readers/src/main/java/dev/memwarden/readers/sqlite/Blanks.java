package dev.memwarden.readers.sqlite;

import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonTrees;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What stands in a message that has to stay, because the program cannot resume a conversation with a gap in it. */
public final class Blanks {
    public static final String NO_ARGUMENTS = "{\"erased\":true}";

    private static final Set<String> STRUCTURE = Set.of("type", "role", "id", "call_id", "name", "status");

    private Blanks() {}

    /** Blanks every text and every call's arguments in place, and keeps the types and ids that hold it together. */
    public static JsonNode of(JsonNode value) {
        if (value instanceof ObjectNode object) {
            for (String field : List.copyOf(object.propertyNames())) {
                JsonNode inner = object.path(field);
                if (field.equals("arguments")) {
                    object.set(
                            field,
                            inner.isString()
                                    ? object.stringNode(NO_ARGUMENTS)
                                    : JsonTrees.parseOrMissing(NO_ARGUMENTS));
                } else if (!STRUCTURE.contains(field)) {
                    object.set(field, of(inner));
                }
            }
        } else if (value instanceof ArrayNode list) {
            for (int at = 0; at < list.size(); at++) {
                list.set(at, of(list.path(at)));
            }
        }
        return value.isString() ? Json.array().stringNode(Mention.REDACTED) : value;
    }

    /** The texts that {@link #of} would blank. */
    public static Stream<String> textsOf(JsonNode value) {
        if (value.isObject()) {
            return value.propertyStream()
                    .filter(field -> !STRUCTURE.contains(field.getKey()))
                    .flatMap(field -> textsOf(field.getValue()));
        }
        return value.isString()
                ? Stream.of(value.asString())
                : value.valueStream().flatMap(Blanks::textsOf);
    }

    /** Content of one text part. */
    public static ArrayNode parts(String type) {
        return Json.array().add(Json.object().put("type", type).put("text", Mention.REDACTED));
    }
}
