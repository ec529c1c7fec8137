package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ReadFaults;
import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/** Streams JSON Lines in any common encoding. A bad line is reported with its number, and reading goes on. */
public final class JsonLines {
    /** An object, and the number of its line, from 1. */
    public record Line(long number, JsonNode value) {
        public String place() {
            return "line " + number;
        }
    }

    private JsonLines() {}

    /** Hands out each object in order. Blank lines are passed over. */
    public static void read(Input input, Consumer<Line> visitor, ReadFaults faults) {
        try (Reader text = input.text()) {
            readAll(new Lines(text), visitor, faults);
        } catch (IOException e) {
            throw Input.unreadable(e);
        }
    }

    /** Hands out the objects of one line: parallel writers can leave several, or stray characters after one. */
    public static void parse(long number, String line, Consumer<Line> visitor, ReadFaults faults) {
        List<JsonNode> values = new ArrayList<>();
        String fault = null;
        // Joining files leaves byte-order marks in the middle, and DOS leaves an end-of-file mark.
        String text = line.startsWith("\uFEFF") || line.equals("\u001A") ? line.substring(1) : line;
        try (JsonParser parser = JsonTrees.parser(text.endsWith("},") ? text.substring(0, text.length() - 1) : text)) {
            JsonTrees trees = new JsonTrees(parser, () -> false);
            while (fault == null && parser.nextToken() != null) {
                JsonNode value = trees.read();
                if (value.isObject()) {
                    values.add(value);
                } else {
                    fault = "The line is not a JSON object.";
                }
            }
        } catch (JacksonException e) {
            fault = JsonTrees.describe(e);
        } catch (VaultException e) {
            fault = e.getMessage();
        }
        values.forEach(value -> visitor.accept(new Line(number, value)));
        if (fault != null) {
            faults.reject("line " + number, values.isEmpty() ? fault : "Stray characters follow a complete object.");
        }
    }

    private static void readAll(Lines lines, Consumer<Line> visitor, ReadFaults faults) {
        try {
            for (String line; (line = lines.next()) != null; ) {
                if (lines.tooLong()) {
                    faults.reject("line " + lines.number(), Limits.TOO_LARGE);
                } else if (!line.isBlank()) {
                    parse(lines.number(), line, visitor, lines.ended() ? faults : faults::cutShort);
                }
            }
        } catch (IOException e) {
            faults.cutShort("line " + (lines.number() + 1), Input.unreadable(e).getMessage());
        }
    }
}
