package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.text.Json;
import java.util.Set;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The strings in a stored value that a person may have typed. */
final class StoredText {
    /** Fields of our JSON that hold only our own words, ids and hashes. */
    private static final Set<String> CODES = Set.of(
            "format",
            "formats",
            "zone",
            "kind",
            "software",
            "notChecked",
            "outOfReach",
            "signature",
            "auditHead",
            "law",
            "language",
            "question",
            "action",
            "sealed",
            "right",
            "outcome",
            "origin",
            "dateOrder",
            "encoding",
            "id",
            "digest");

    private StoredText() {}

    /** Of a JSON value its strings, and of any other the value itself. */
    static Stream<String> of(String value) {
        try {
            return value.startsWith("{") || value.startsWith("[")
                    ? of(Json.mapper().readTree(value))
                    : Stream.of(value);
        } catch (JacksonException notJson) {
            return Stream.of(value);
        }
    }

    static Stream<String> of(JsonNode json) {
        if (json.isObject()) {
            return json.properties().stream()
                    .filter(field -> !CODES.contains(field.getKey()))
                    .flatMap(field -> of(field.getValue()));
        }
        return json.isString() ? Stream.of(json.asString()) : json.valueStream().flatMap(StoredText::of);
    }
}
