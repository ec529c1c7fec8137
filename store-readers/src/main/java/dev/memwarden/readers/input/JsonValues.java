package dev.memwarden.readers.input;

import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Takes text out of JSON and database rows, whose types differ from one version of a system to the next. */
public final class JsonValues {
    private static final int FLATTENED_LEVELS = 4;
    private static final int MAX_PLAIN_SCALE = 40;

    private JsonValues() {}

    /** A string as it is, bytes as UTF-8, a list or an object as JSON, and nothing as the empty string. */
    public static String text(JsonNode value) {
        if (value.isString()) {
            return value.asString();
        }
        if (value.isBinary()) {
            return new String(value.binaryValue(), StandardCharsets.UTF_8);
        }
        if (value.isBigDecimal()) {
            return plain(value.decimalValue());
        }
        return value.isNull() || value.isMissingNode() ? "" : value.toString();
    }

    /** The first of the fields that is not blank. */
    public static @Nullable String first(JsonNode object, String... fields) {
        for (String field : fields) {
            String text = text(object.path(field));
            if (!text.isBlank()) {
                return text;
            }
        }
        return null;
    }

    /** The first of the fields that is not blank, else the empty string. */
    public static String text(JsonNode object, String field, String... others) {
        String found = first(object, field);
        return Objects.requireNonNullElse(found != null ? found : first(object, others), "");
    }

    /** JSON that a text or a blob holds, or the value itself if it is a list or an object already. */
    public static JsonNode parsed(JsonNode value) {
        return value.isContainer() ? value : JsonTrees.parseOrMissing(text(value));
    }

    /** Whether a flag is set, as true or as a number other than 0. */
    public static boolean isSet(JsonNode flag) {
        return !Set.of("", "0", "false").contains(text(flag));
    }

    /** An object's fields as text, those of objects inside it under names such as "metadata.topic". */
    public static Map<String, String> flatten(JsonNode object) {
        Map<String, String> fields = new LinkedHashMap<>();
        flatten("", object, FLATTENED_LEVELS, fields);
        return fields;
    }

    /** The fields that hold something, apart from those named. */
    public static Map<String, String> without(JsonNode object, String... used) {
        Map<String, String> rest = flatten(object);
        List<String> names = List.of(used);
        rest.entrySet()
                .removeIf(field -> names.contains(field.getKey().split("\\.", 2)[0])
                        || field.getValue().isBlank()
                        || field.getValue().equals("[]"));
        return rest;
    }

    static String plain(BigDecimal number) {
        return Math.abs(number.scale()) > MAX_PLAIN_SCALE
                ? number.toString()
                : number.stripTrailingZeros().toPlainString();
    }

    private static void flatten(String prefix, JsonNode object, int levels, Map<String, String> fields) {
        for (Map.Entry<String, JsonNode> field : object.properties()) {
            String name = prefix + field.getKey();
            if (field.getValue().isObject() && levels > 1) {
                flatten(name + ".", field.getValue(), levels - 1, fields);
            } else {
                fields.merge(name, text(field.getValue()), (earlier, later) -> earlier + "\n" + later);
            }
        }
    }
}
