package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonFile.Item;
import java.io.IOException;
import java.util.Set;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One pass over a JSON document of any size, which holds one record at a time. */
final class JsonDocument {
    private static final int OUTLINE_ELEMENTS = 3;
    private static final int OUTLINE_FIELDS = 2_000;
    private static final long OUTLINE_RECORD_BYTES = 1 << 20;

    private final CountingReader text;
    private final JsonParser parser;
    private final JsonTrees trees;
    private final ReadFaults faults;

    private JsonDocument(CountingReader text, JsonParser parser, ReadFaults faults) {
        this.text = text;
        this.parser = parser;
        this.trees = new JsonTrees(parser, text::overLimit);
        this.faults = faults;
    }

    /** Hands out the elements of the root array, or of the named fields' arrays; with none named, root objects. */
    static void read(Input input, Set<String> fields, Consumer<Item> visitor, ReadFaults faults) {
        pass(input, faults, document -> document.roots(fields, visitor));
    }

    /** The root object with only the first elements of each array, as far as it can be read. */
    static JsonNode outline(Input input) {
        ObjectNode outline = Json.object();
        pass(input, ReadFaults.IGNORED, document -> document.outline(input, outline));
        return outline;
    }

    private static void pass(Input input, ReadFaults faults, Consumer<JsonDocument> work) {
        try (CountingReader text = new CountingReader(input.text(), false);
                JsonParser parser = JsonTrees.parser(text)) {
            try {
                work.accept(new JsonDocument(text, parser, faults));
            } catch (JacksonException e) {
                String place = "line " + parser.currentLocation().getLineNr();
                faults.cutShort(place, JsonTrees.describe(e) + " Nothing after this place could be read.");
            }
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }

    private void roots(Set<String> fields, Consumer<Item> visitor) {
        for (JsonToken root; (root = parser.nextToken()) != null; ) {
            if (root == JsonToken.START_ARRAY) {
                elements("", visitor);
            } else if (root == JsonToken.START_OBJECT && !fields.isEmpty()) {
                wrapped(fields, visitor);
            } else {
                item("", 0, visitor);
            }
        }
    }

    private void wrapped(Set<String> fields, Consumer<Item> visitor) {
        while (parser.nextToken() != JsonToken.END_OBJECT) {
            String field = parser.currentName();
            if (parser.nextToken() == JsonToken.START_ARRAY && fields.contains(field)) {
                elements(field, visitor);
            } else {
                parser.skipChildren();
            }
        }
    }

    private void elements(String field, Consumer<Item> visitor) {
        for (long index = 1; parser.nextToken() != JsonToken.END_ARRAY; index++) {
            item(field, index, visitor);
        }
    }

    private void outline(Input input, ObjectNode outline) {
        if (parser.nextToken() != JsonToken.START_OBJECT) {
            return;
        }
        while (outline.size() < OUTLINE_FIELDS && parser.nextToken() != JsonToken.END_OBJECT) {
            String field = parser.currentName();
            if (parser.nextToken() != JsonToken.START_ARRAY) {
                item(field, 0, item -> outline.set(field, item.value()));
                continue;
            }
            ArrayNode start = outline.putArray(field);
            long limit = input.position() + OUTLINE_RECORD_BYTES;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                if (start.size() < OUTLINE_ELEMENTS && input.position() < limit) {
                    item(field, 0, item -> start.add(item.value()));
                } else {
                    parser.skipChildren();
                }
            }
        }
    }

    private void item(String field, long index, Consumer<Item> visitor) {
        long line = parser.currentTokenLocation().getLineNr();
        int depth = parser.streamReadContext().getNestingDepth()
                - (parser.currentToken().isStructStart() ? 1 : 0);
        text.startRecord();
        JsonNode value;
        try {
            value = trees.read();
        } catch (VaultException pastLimit) {
            faults.reject(new Item(line, field, index, Json.object()).place(), pastLimit.getMessage());
            while (parser.streamReadContext().getNestingDepth() > depth) {
                parser.nextToken();
            }
            return;
        } catch (JacksonException e) {
            trees.salvaged().ifPresent(part -> visitor.accept(new Item(line, field, index, part)));
            throw e;
        }
        visitor.accept(new Item(line, field, index, value));
    }
}
