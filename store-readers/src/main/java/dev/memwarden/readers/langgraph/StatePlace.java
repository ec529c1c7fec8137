package dev.memwarden.readers.langgraph;

import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.text.Json;
import dev.memwarden.readers.input.JsonValues;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A place in a saved state.
 *
 * @param path the keys that lead to it, without the positions in lists
 * @param index its position in a list, or -1 in an object
 */
public record StatePlace(String path, JsonNode parent, String key, int index) {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final String EPOCH = "1970-01-01T00:00:00+00:00";
    private static final String EPOCH_DAY = "[1970,1,1]";
    private static final Set<String> BLANKS = Set.of("", Mention.REDACTED, "0", "0.0", "false", EPOCH, EPOCH_DAY);
    private static final Set<String> SCALAR_MODULES = Set.of("datetime", "pathlib", "re");

    /** The fields of an object or the elements of a list. LangGraph's own channels, such as its input, add no step. */
    static List<StatePlace> in(JsonNode container, String path) {
        if (container.isArray()) {
            return IntStream.range(0, container.size())
                    .mapToObj(at -> new StatePlace(path, container, "", at))
                    .toList();
        }
        return container.propertyNames().stream()
                .map(key -> new StatePlace(
                        key.startsWith("__") ? path : path.isEmpty() ? key : path + "." + key, container, key, -1))
                .toList();
    }

    public JsonNode value() {
        return index < 0 ? parent.path(key) : parent.path(index);
    }

    /** The value, or what it wraps if it is a saved object of some class. */
    JsonNode content() {
        JsonNode value = value();
        while (isWrapper(value)) {
            value = value.path(value.has("kwargs") ? "kwargs" : "args");
        }
        return value;
    }

    /** The module of its class, if it has one. */
    String module() {
        return isWrapper(value()) ? JsonValues.text(value().path("id").path(0)) : "";
    }

    boolean isLeaf() {
        return !content().isContainer() || SCALAR_MODULES.contains(module());
    }

    /** Empty for bytes, and for what is blank already. */
    String text() {
        String text = content().isBinary() ? "" : JsonValues.text(content());
        return BLANKS.contains(text.strip()) ? "" : text;
    }

    /** Keeps the value's type where it can, since the graph may check it. */
    void blank() {
        JsonNode value = value();
        if (value instanceof ObjectNode wrapper
                && module().equals("datetime")
                && className().startsWith("date")) {
            wrapper.set(
                    wrapper.has("kwargs") ? "kwargs" : "args",
                    content().isString()
                            ? NODES.stringNode(EPOCH)
                            : Json.mapper().readTree(EPOCH_DAY));
        } else if (value.isString()) {
            set(NODES.stringNode(Mention.REDACTED));
        } else {
            set(
                    value.isNumber()
                            ? NODES.numberNode(0)
                            : value.isBoolean() ? NODES.booleanNode(false) : NODES.nullNode());
        }
    }

    String className() {
        JsonNode names = value().path("id");
        return isWrapper(value()) ? JsonValues.text(names.path(names.size() - 1)) : "";
    }

    private void set(JsonNode replacement) {
        if (parent instanceof ArrayNode list) {
            list.set(index, replacement);
        } else {
            ((ObjectNode) parent).set(key, replacement);
        }
    }

    private static boolean isWrapper(JsonNode value) {
        return value.path("lc").isNumber() && (value.has("id") || value.has("type"));
    }
}
