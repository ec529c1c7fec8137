package dev.memwarden.readers.transcript;

import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.connector.StopReading;
import dev.memwarden.readers.format.Branches;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import java.util.Set;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Finds the lines of a transcript that a rewind or an edit left behind. */
public final class Rewinds {
    private Rewinds() {}

    /**
     * Their ids. Only a second prompt at the same point is a rewind: parallel tool calls fork the tree too, and all count.
     */
    public static Set<String> in(Reading reading, String idField, String parentField, Predicate<JsonNode> isPrompt) {
        Branches branches = new Branches();
        try {
            reading.json()
                    .each(
                            Set.of(),
                            item -> {
                                JsonNode line = item.value();
                                branches.add(
                                        JsonValues.text(line, idField),
                                        JsonValues.text(line, parentField),
                                        isPrompt.test(line) ? "prompt" : null);
                                if (branches.isTooLarge()) {
                                    throw new StopReading();
                                }
                            },
                            ReadFaults.IGNORED);
        } catch (StopReading tooLarge) {
            reading.sink().warn("A transcript has more than 200,000 lines, so its abandoned branches stay active.");
        }
        return branches.abandoned("");
    }
}
