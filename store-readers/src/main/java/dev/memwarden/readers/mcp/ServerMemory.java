package dev.memwarden.readers.mcp;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Tier;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Drafts;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.format.Reading;
import dev.memwarden.readers.input.JsonValues;
import dev.memwarden.readers.table.Tables;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.BiPredicate;
import tools.jackson.databind.JsonNode;

/** The knowledge graph of the MCP reference memory server: its JSON Lines file, or a saved read_graph reply. */
public final class ServerMemory extends Format {
    public static final String ID = "server-memory";
    public static final String ENTITY = "entity";
    public static final String OBSERVATION = "observation";
    public static final String RELATION = "relation";

    public ServerMemory() {
        super(ID, "MCP memory server graph");
    }

    @Override
    public Erasing erasing() {
        return new Erasing.By(input -> new GraphEraser(input, this));
    }

    @Override
    public boolean isText() {
        return true;
    }

    @Override
    public Optional<BiPredicate<Set<List<String>>, List<String>>> cascade() {
        return Optional.of(GraphEraser::fallsWith);
    }

    @Override
    public boolean matches(Content content) {
        return content.anyJson(record -> isEntity(record)
                || isRelation(record)
                || (record.path("entities").isArray()
                        && record.path("relations").isArray()
                        && !Tables.hasPlainText(record)));
    }

    @Override
    public void read(Reading reading) {
        reading.eachJson(Set.of("entities", "relations"), item -> {
            JsonNode record = item.value();
            if (isRelation(record)) {
                relation(reading, item.place(), record);
            } else if (record.has("name")) {
                entity(reading, item.place(), record);
            } else {
                reading.sink().reject(item.place(), "The record is neither an entity with a name nor a relation.");
            }
        });
    }

    /** What tells this entity or relation from every other. */
    public static List<String> locator(JsonNode record) {
        return isRelation(record)
                ? List.of(
                        RELATION,
                        JsonValues.text(record, "from"),
                        JsonValues.text(record, "relationType"),
                        JsonValues.text(record, "to"))
                : List.of(ENTITY, JsonValues.text(record, "name"));
    }

    private static boolean isEntity(JsonNode record) {
        return record.has("entityType") && record.has("name") && !Tables.hasPlainText(record);
    }

    private static boolean isRelation(JsonNode record) {
        return record.has("relationType") && record.has("from") && record.has("to");
    }

    private static void entity(Reading reading, String place, JsonNode entity) {
        String name = JsonValues.text(entity, "name");
        String type = JsonValues.text(entity, "entityType");
        reading.emit(
                place,
                locator(entity),
                () -> Drafts.withRest(
                                draft(reading, entity, ENTITY, name, type.isEmpty() ? name : name + " (" + type + ")")
                                        .withSourceId(name),
                                entity,
                                "type",
                                "name",
                                "observations",
                                "createdAt")
                        .withMetadata(ENTITY, name));
        JsonNode observations = entity.path("observations");
        int index = 0;
        for (JsonNode observation : observations.isString() ? List.of(observations) : observations) {
            String text = JsonValues.text(observation);
            reading.emit(
                    place + ", observation " + ++index,
                    List.of(OBSERVATION, name, text),
                    () -> draft(reading, entity, OBSERVATION, name, text)
                            // The server knows an observation only by its words, and its position moves.
                            .withSourceId(name + "#"
                                    + UUID.nameUUIDFromBytes(text.getBytes(StandardCharsets.UTF_8))
                                            .toString()
                                            .substring(24))
                            .withMetadata(ENTITY, name));
        }
    }

    private static void relation(Reading reading, String place, JsonNode relation) {
        List<String> locator = locator(relation);
        List<String> ends = locator.subList(1, locator.size());
        reading.emit(
                place,
                locator,
                () -> Drafts.withRest(
                        draft(reading, relation, RELATION, ends.get(0), String.join(" ", ends))
                                .withSourceId(String.join(" > ", ends)),
                        relation,
                        "type",
                        "createdAt"));
    }

    private static Draft draft(Reading reading, JsonNode record, String kind, String key, String text) {
        return Draft.of(Tier.SEMANTIC, kind, text)
                .withKey(key)
                .withOrigin(Origin.AGENT)
                .withCreatedAt(reading.time(record, "createdAt"));
    }
}
