package dev.memwarden.readers.mcp;

import dev.memwarden.engine.connector.Leftovers;
import dev.memwarden.engine.connector.ReadFaults;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.personal.subject.Portion;
import dev.memwarden.readers.erase.TextEraser;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.JsonLines;
import dev.memwarden.readers.input.JsonTrees;
import dev.memwarden.readers.input.JsonValues;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Takes observations, relations and entities out of the reference memory server's file, as the server itself would. */
final class GraphEraser extends TextEraser {
    GraphEraser(Input input, Format format) {
        super(input, format);
    }

    /** An entity takes its observations and its relations with it. */
    static boolean fallsWith(Set<List<String>> removed, List<String> other) {
        Stream<String> entities = other.get(0).equals(ServerMemory.RELATION)
                ? Stream.of(other.get(1), other.get(3))
                : Stream.of(other.get(1));
        return entities.anyMatch(name -> removed.contains(List.of(ServerMemory.ENTITY, name)));
    }

    @Override
    protected String without(List<String> lines, Set<List<String>> removed, Map<List<String>, String> kept) {
        return rewritten(lines, record -> trimmed(record, removed, kept));
    }

    /** A line that is no record stands for itself. */
    @Override
    protected String scrubbed(List<String> lines, Leftovers leftovers) {
        String rest = withoutPeople(lines, leftovers);
        return JsonTrees.parseOrMissing(rest).has("entities") ? rest : withoutMentions(rest, leftovers, true);
    }

    /** Without the entities and relations that name an erased person, and without their part of anything else. */
    private static String withoutPeople(List<String> lines, Leftovers leftovers) {
        Set<List<String>> removed = new HashSet<>();
        Map<List<String>, String> kept = new HashMap<>();
        rewritten(lines, record -> {
            List<String> locator = ServerMemory.locator(record);
            if (locator.stream().skip(1).anyMatch(part -> !leftovers.in(part).isEmpty())) {
                removed.add(locator);
            }
            for (JsonNode observation : observations(record)) {
                String text = JsonValues.text(observation);
                Portion theirs = Portion.of(text, leftovers.in(text));
                List<String> place = List.of(ServerMemory.OBSERVATION, locator.get(1), text);
                if (!theirs.cuts().isEmpty()) {
                    removed.add(place);
                }
                if (theirs.leavesOthers()) {
                    kept.put(place, theirs.rest(text));
                }
            }
            return Optional.of(record);
        });
        return rewritten(lines, record -> trimmed(record, removed, kept).map(rest -> withCleanFields(rest, leftovers)));
    }

    private static JsonNode withCleanFields(JsonNode record, Leftovers leftovers) {
        if (!(record.deepCopy() instanceof ObjectNode copy)) {
            return record;
        }
        record.forEachEntry((field, value) -> {
            String text = value.isString() ? value.asString() : value.toString();
            List<Mention> mentions = field.equals("observations") ? List.of() : leftovers.in(text);
            if (!mentions.isEmpty()) {
                copy.put(field, Portion.of(text, mentions).rest(text));
            }
        });
        return copy;
    }

    private static Iterable<JsonNode> observations(JsonNode record) {
        JsonNode observations = record.path("observations");
        return observations.isString() ? List.of(observations) : observations;
    }

    private static String rewritten(List<String> lines, Function<JsonNode, Optional<JsonNode>> change) {
        if (JsonTrees.parseOrMissing(String.join("", lines)) instanceof ObjectNode reply && reply.has("entities")) {
            JsonNode before = reply.deepCopy();
            for (String list : List.of("entities", "relations")) {
                List<JsonNode> kept = reply.path(list)
                        .valueStream()
                        .flatMap(record -> change.apply(record).stream())
                        .toList();
                reply.putArray(list).addAll(kept);
            }
            return reply.equals(before) ? String.join("", lines) : reply.toPrettyString();
        }
        StringBuilder text = new StringBuilder();
        for (String line : lines) {
            List<JsonNode> records = new ArrayList<>();
            JsonLines.parse(0, line.strip(), parsed -> records.add(parsed.value()), ReadFaults.IGNORED);
            List<JsonNode> kept = records.stream()
                    .flatMap(record -> change.apply(record).stream())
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

    private static Optional<JsonNode> trimmed(
            JsonNode record, Set<List<String>> removed, Map<List<String>, String> kept) {
        List<String> locator = ServerMemory.locator(record);
        if (removed.contains(locator) || fallsWith(removed, locator)) {
            return Optional.empty();
        }
        if (!(record.deepCopy() instanceof ObjectNode copy) || !record.has("observations")) {
            return Optional.of(record);
        }
        ArrayNode rest = copy.putArray("observations");
        boolean changed = false;
        for (JsonNode observation : observations(record)) {
            List<String> place = List.of(ServerMemory.OBSERVATION, locator.get(1), JsonValues.text(observation));
            changed |= removed.contains(place);
            if (!removed.contains(place)) {
                rest.add(observation);
            } else if (kept.containsKey(place)) {
                rest.add(kept.get(place));
            }
        }
        return Optional.of(changed ? copy : record);
    }
}
