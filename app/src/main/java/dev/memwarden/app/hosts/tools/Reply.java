package dev.memwarden.app.hosts.tools;

import dev.memwarden.engine.text.Json;
import java.util.List;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * A tool's answer.
 *
 * @param text what a host without structured results shows the model
 * @param warnings further messages for the model, each in a content block of its own
 */
public record Reply(ObjectNode structured, String text, List<String> warnings) {
    static Reply of(ObjectNode structured) {
        return of(structured, structured.toString());
    }

    static Reply of(ObjectNode structured, String text) {
        return new Reply(structured, text, List.of());
    }

    /** Laid out as JavaScript's {@code JSON.stringify(value, null, 2)} does it. */
    static String indented(JsonNode value) {
        DefaultIndenter twoSpaces = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectNameValueSpacing(Separators.Spacing.AFTER)
                .withObjectEmptySeparator("")
                .withArrayEmptySeparator("");
        return Json.mapper()
                .writer()
                .with(new DefaultPrettyPrinter(separators)
                        .withArrayIndenter(twoSpaces)
                        .withObjectIndenter(twoSpaces))
                .without(JsonWriteFeature.WRITE_HEX_UPPER_CASE)
                .writeValueAsString(value);
    }
}
