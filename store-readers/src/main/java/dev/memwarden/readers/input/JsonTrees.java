package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.exc.StreamConstraintsException;
import tools.jackson.core.exc.UnexpectedEndOfInputException;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Builds one JSON value at a time within {@link Limits}, and keeps the whole messages of one that is cut short. */
public final class JsonTrees {
    private static final JsonNodeFactory NODES = JsonNodeFactory.instance;
    private static final Pattern HOLDS_MESSAGES =
            Pattern.compile("messages|chat_messages|mapping|conversation|session_\\d+");
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_JAVA_COMMENTS)
            .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
            .streamReadConstraints(StreamReadConstraints.builder()
                    .maxNestingDepth(Limits.JSON_DEPTH)
                    .maxStringLength(Limits.RECORD_CHARS)
                    .build())
            .build();

    private final JsonParser parser;
    private final BooleanSupplier overLimit;
    private int values;
    private @Nullable JsonNode started;
    private boolean salvageable;

    JsonTrees(JsonParser parser, BooleanSupplier overLimit) {
        this.parser = parser;
        this.overLimit = overLimit;
    }

    static JsonParser parser(Reader text) {
        return FACTORY.createParser(ObjectReadContext.empty(), text);
    }

    static JsonParser parser(String text) {
        return FACTORY.createParser(ObjectReadContext.empty(), text);
    }

    /** The one value that the text holds; a missing node if it is not JSON. */
    public static JsonNode parseOrMissing(@Nullable String text) {
        try (JsonParser parser = parser(text == null ? "" : text)) {
            if (parser.nextToken() == null) {
                return NODES.missingNode();
            }
            JsonNode value = new JsonTrees(parser, () -> false).read();
            return parser.nextToken() == null ? value : NODES.missingNode();
        } catch (JacksonException | VaultException e) {
            return NODES.missingNode();
        }
    }

    /** The cause in our own words, since the parser's quote the text. */
    static String describe(JacksonException fault) {
        if (fault.getCause() instanceof IOException cause) {
            return Input.unreadable(cause).getMessage();
        }
        String message = String.valueOf(fault.getOriginalMessage());
        if (fault instanceof StreamConstraintsException) {
            return message.contains("nesting")
                    ? Limits.TOO_DEEP
                    : message.startsWith("String") ? Limits.TOO_LARGE : "A number or a field's name is too long.";
        }
        if (fault instanceof UnexpectedEndOfInputException || message.startsWith("Unexpected end-of-input")) {
            return "The JSON is cut short: it ends in the middle of a value.";
        }
        int column = fault.getLocation() == null ? 1 : fault.getLocation().getColumnNr();
        return "This is not valid JSON, near column " + column + ".";
    }

    /** The value that starts at the current token. Past a limit it throws {@link VaultException}. */
    JsonNode read() {
        values = 0;
        salvageable = false;
        JsonNode value = start();
        started = value;
        fill(value);
        salvageable = false;
        return value;
    }

    /** After a fault: the conversation that was being read, with those of its messages that were whole. */
    Optional<JsonNode> salvaged() {
        return salvageable ? Optional.ofNullable(started) : Optional.empty();
    }

    private void fill(JsonNode value) {
        if (value instanceof ArrayNode array) {
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                JsonNode element = start();
                fill(element);
                array.add(element);
            }
        } else if (value instanceof ObjectNode object) {
            while (parser.nextToken() != JsonToken.END_OBJECT) {
                fillField(object, parser.currentName());
            }
        }
    }

    private void fillField(ObjectNode object, String name) {
        boolean container = parser.nextToken().isStructStart();
        JsonNode field = start();
        boolean early = container && HOLDS_MESSAGES.matcher(name).matches();
        if (early) {
            object.set(name, field);
            salvageable = true;
        }
        fill(field);
        object.set(name, field);
    }

    private JsonNode start() {
        if (++values > Limits.RECORD_VALUES || overLimit.getAsBoolean()) {
            salvageable = false;
            throw VaultException.badInput(values > Limits.RECORD_VALUES ? Limits.TOO_MANY_VALUES : Limits.TOO_LARGE);
        }
        return switch (parser.currentToken()) {
            case START_OBJECT -> NODES.objectNode();
            case START_ARRAY -> NODES.arrayNode();
            case VALUE_STRING -> NODES.stringNode(parser.getString());
            case VALUE_NUMBER_INT -> NODES.numberNode(parser.getBigIntegerValue());
            case VALUE_NUMBER_FLOAT -> decimal();
            case VALUE_TRUE -> NODES.booleanNode(true);
            case VALUE_FALSE -> NODES.booleanNode(false);
            default -> NODES.nullNode();
        };
    }

    private JsonNode decimal() {
        try {
            return parser.isNaN() ? NODES.nullNode() : NODES.numberNode(new BigDecimal(parser.getString()));
        } catch (NumberFormatException hugeExponent) {
            return NODES.stringNode(parser.getString());
        }
    }
}
