package dev.memwarden.engine.sources.erase;

import dev.memwarden.engine.sources.format.ServerMemory;
import dev.memwarden.engine.sources.input.Faults;
import dev.memwarden.engine.sources.input.JsonLines;
import dev.memwarden.engine.sources.input.JsonTrees;
import dev.memwarden.engine.sources.input.JsonValues;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes observations, relations and entities out of the reference memory server's file, as the server itself would. */
final class GraphLines {
    private GraphLines() {}

    /** An entity takes its observations and its relations with it. */
    static boolean fallsWith(Set<List<String>> removed, List<String> other) {
        Stream<String> entities = other.get(0).equals(ServerMemory.RELATION)
                ? Stream.of(other.get(1), other.get(3))
                : Stream.of(other.get(1));
        return entities.anyMatch(name -> removed.contains(List.of(ServerMemory.ENTITY, name)));
    }

    static String without(List<String> lines, Set<List<String>> removed) {
        if (JsonTrees.parseOrMissing(String.join("", lines)) instanceof ObjectNode reply && reply.has("entities")) {
            for (String list : List.of("entities", "relations")) {
                List<JsonNode> kept = reply.path(list)
                        .valueStream()
                        .flatMap(record -> trimmed(record, removed).stream())
                        .toList();
                reply.putArray(list).addAll(kept);
            }
            return reply.toPrettyString();
        }
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            List<JsonNode> records = new ArrayList<>();
            JsonLines.parse(0, line.strip(), parsed -> records.add(parsed.value()), Faults.IGNORED);
            List<JsonNode> kept = records.stream()
                    .flatMap(record -> trimmed(record, removed).stream())
                    .toList();
            if (kept.equals(records)) {
                text.append(line);
            } else if (!kept.isEmpty()) {
                String ending = line.substring(line.stripTrailing().length());
                text.append(kept.stream().map(JsonNode::toString).collect(Collectors.joining("\n")))
                        .append(ending);
            }
        }
        return text.toString();
    }

    private static Optional<JsonNode> trimmed(JsonNode record, Set<List<String>> removed) {
        List<String> locator = ServerMemory.locator(record);
        if (removed.contains(locator) || fallsWith(removed, locator)) {
            return Optional.empty();
        }
        if (!(record.deepCopy() instanceof ObjectNode copy) || !record.has("observations")) {
            return Optional.of(record);
        }
        Predicate<JsonNode> goes = observation ->
                removed.contains(List.of(ServerMemory.OBSERVATION, locator.get(1), JsonValues.text(observation)));
        if (copy.path("observations") instanceof ArrayNode observations) {
            observations.removeIf(goes);
        } else if (goes.test(copy.path("observations"))) {
            copy.putArray("observations");
        }
        return Optional.of(copy);
    }
}
