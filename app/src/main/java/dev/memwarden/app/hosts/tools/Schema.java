package dev.memwarden.app.hosts.tools;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Builds the few shapes of JSON Schema that the tools use. */
final class Schema {
    /** One property of an object. */
    record Field(String name, Map<String, Object> schema, boolean required) {}

    private Schema() {}

    static Field required(String name, Map<String, Object> schema) {
        return new Field(name, schema, true);
    }

    static Field optional(String name, Map<String, Object> schema) {
        return new Field(name, schema, false);
    }

    static Map<String, Object> object(Field... fields) {
        Map<String, Object> properties = new LinkedHashMap<>();
        List<String> required = new ArrayList<>();
        for (Field field : fields) {
            properties.put(field.name(), field.schema());
            if (field.required()) {
                required.add(field.name());
            }
        }
        Map<String, Object> schema = with(type("object"), "properties", properties);
        return required.isEmpty() ? schema : with(schema, "required", required);
    }

    static Map<String, Object> text() {
        return type("string");
    }

    static Map<String, Object> text(String description) {
        return with(text(), "description", description);
    }

    static Map<String, Object> oneOf(String description, String... words) {
        return with(text(description), "enum", List.of(words));
    }

    static Map<String, Object> whole(String description, int least, int most) {
        return with(with(with(whole(), "description", description), "minimum", least), "maximum", most);
    }

    static Map<String, Object> whole() {
        return type("integer");
    }

    static Map<String, Object> number() {
        return type("number");
    }

    static Map<String, Object> flag() {
        return type("boolean");
    }

    static Map<String, Object> listOf(Map<String, Object> item) {
        return with(type("array"), "items", item);
    }

    private static Map<String, Object> type(String name) {
        return Map.of("type", name);
    }

    private static Map<String, Object> with(Map<String, Object> schema, String keyword, Object value) {
        Map<String, Object> more = new LinkedHashMap<>(schema);
        more.put(keyword, value);
        return more;
    }
}
