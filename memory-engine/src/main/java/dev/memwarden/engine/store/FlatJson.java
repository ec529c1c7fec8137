package dev.memwarden.engine.store;

import java.io.StringWriter;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.json.JsonFactory;

/** Flat JSON objects and arrays through the streaming parser, which starts far sooner than a mapper. */
final class FlatJson {
    private static final String EMPTY = "{}";

    private static final class Holder {
        static final JsonFactory FACTORY = new JsonFactory();
    }

    private FlatJson() {}

    /** The fields in the order of their names, so that equal maps give equal text. */
    static String object(Map<String, String> fields) {
        if (fields.isEmpty()) {
            return EMPTY;
        }
        return write(json -> {
            json.writeStartObject();
            new TreeMap<>(fields).forEach(json::writeStringProperty);
            json.writeEndObject();
        });
    }

    /** Reads what {@link #object} wrote. */
    static Map<String, String> fields(String object) {
        if (object.equals(EMPTY)) {
            return Map.of();
        }
        Map<String, String> fields = new TreeMap<>();
        try (JsonParser json = Holder.FACTORY.createParser(ObjectReadContext.empty(), object)) {
            json.nextToken();
            for (String name = json.nextName(); name != null; name = json.nextName()) {
                json.nextToken();
                fields.put(name, json.getString());
            }
        } catch (JacksonException e) {
            // The parser's message would quote the metadata.
            throw SqlFaults.damaged(null);
        }
        return Collections.unmodifiableMap(fields);
    }

    static String array(List<?> values) {
        if (values.stream().allMatch(Number.class::isInstance)) {
            return values.toString();
        }
        return write(json -> {
            json.writeStartArray();
            values.forEach(value -> json.writeString(String.valueOf(value)));
            json.writeEndArray();
        });
    }

    private static String write(Consumer<JsonGenerator> content) {
        StringWriter text = new StringWriter();
        try (JsonGenerator json = Holder.FACTORY.createGenerator(ObjectWriteContext.empty(), text)) {
            content.accept(json);
        }
        return text.toString();
    }
}
