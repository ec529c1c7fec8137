package dev.memwarden.readers.input;

import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.StopReading;
import dev.memwarden.engine.text.Json;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** The records of a JSON file, whether it holds lines, an array, or an object that wraps arrays. */
public final class JsonFile {
    /**
     * One record.
     *
     * @param field the wrapping object's field that lists it; empty if there is none
     * @param index its number in its list, from 1; 0 if it stands alone
     */
    public record Item(long line, String field, long index, JsonNode value) {
        public String place() {
            return index == 0 ? "line " + line : "line " + line + ", record " + index;
        }
    }

    private static final int SAMPLES = 50;
    private static final long SAMPLE_BYTES = 2 << 20;

    private final Input input;
    private final boolean lines;
    private final boolean wrapping;
    private final List<JsonNode> samples = new ArrayList<>();

    private JsonFile(Input input, boolean lines) {
        this.input = input;
        this.lines = lines;
        this.wrapping = !lines && !JsonLayout.start(input).startsWith("[");
        if (wrapping) {
            samples.add(JsonDocument.outline(input));
        }
    }

    /** Empty if the file is not JSON. */
    public static Optional<JsonFile> of(Input input) {
        return switch (JsonLayout.of(input)) {
            case LINES -> Optional.of(new JsonFile(input, true).sampled());
            case DOCUMENT -> Optional.of(new JsonFile(input, false).sampled());
            case QUOTED -> unquoted(input);
            case NONE -> Optional.empty();
        };
    }

    /** The first records. A file that is one object gives that object, with only the start of each array. */
    public List<JsonNode> samples() {
        return samples;
    }

    /** The object that the file is, with only the start of each array; else its first record. */
    public JsonNode outline() {
        return samples.isEmpty() ? Json.object() : samples.get(0);
    }

    public boolean isOneObject() {
        return wrapping;
    }

    /** Whether one of the first records passes the test. */
    public boolean any(Predicate<JsonNode> test) {
        return samples.stream().anyMatch(test);
    }

    /** Streams the records. Where an object has arrays in the named fields, their elements are the records. */
    public void each(Set<String> fields, Consumer<Item> visitor, ReadFaults faults) {
        Consumer<Item> unwrapping = item -> unwrap(item, fields, visitor);
        if (lines) {
            JsonLines.read(input, line -> unwrapping.accept(new Item(line.number(), "", 0, line.value())), faults);
        } else if (wrapping
                && fields.stream().anyMatch(field -> outline().path(field).isArray())) {
            JsonDocument.read(input, fields, visitor, faults);
        } else {
            JsonDocument.read(input, Set.of(), unwrapping, faults);
        }
    }

    private static void unwrap(Item item, Set<String> fields, Consumer<Item> visitor) {
        boolean wraps = false;
        for (Map.Entry<String, JsonNode> field : item.value.properties()) {
            if (fields.contains(field.getKey()) && field.getValue().isArray()) {
                wraps = true;
                long index = 0;
                for (JsonNode element : field.getValue()) {
                    visitor.accept(new Item(item.line, field.getKey(), ++index, element));
                }
            }
        }
        if (!wraps) {
            visitor.accept(item);
        }
    }

    private JsonFile sampled() {
        if (!wrapping) {
            StopReading.<Item>first(
                            SAMPLES,
                            visitor -> each(
                                    Set.of(),
                                    item -> {
                                        visitor.accept(item);
                                        if (input.position() > SAMPLE_BYTES) {
                                            throw new StopReading();
                                        }
                                    },
                                    ReadFaults.IGNORED))
                    .forEach(item -> samples.add(item.value));
        }
        return this;
    }

    private static Optional<JsonFile> unquoted(Input input) {
        String quoted = input.wholeText();
        JsonNode inner = JsonTrees.parseOrMissing(quoted);
        if (!inner.isString()) {
            // Cut short, perhaps inside an escape: close the string, and let the inner text name the place.
            inner = JsonTrees.parseOrMissing(quoted.substring(0, Math.max(1, quoted.lastIndexOf(',') + 1)) + '"');
        }
        return inner.isString()
                ? of(Input.of(input.name(), inner.asString().getBytes(StandardCharsets.UTF_8)))
                : Optional.empty();
    }
}
