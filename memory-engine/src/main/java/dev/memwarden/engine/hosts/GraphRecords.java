package dev.memwarden.engine.hosts;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Tier;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** How the parts of an {@link AgentGraph} are kept as memories. Imports of the reference server's file match it. */
final class GraphRecords {
    static final String ENTITY = "entity";
    static final String OBSERVATION = "observation";
    static final String RELATION = "relation";

    /** Tells apart entities that one call created under one name, as release 1 let it. */
    private static final String TWIN = "twin";

    /** Holds an observation that is blank, which a memory's text cannot be. */
    private static final String BLANK = "blank";

    private GraphRecords() {}

    static Draft entity(AgentGraph.Entity entity) {
        return part(ENTITY, entity.name(), entity.name() + " (" + entity.entityType() + ")")
                .withMetadata(ENTITY, entity.name())
                .withMetadata("entityType", entity.entityType());
    }

    static Draft observation(String name, String text) {
        Draft draft = part(OBSERVATION, name, text).withMetadata(ENTITY, name);
        return text.isBlank() ? draft.withMetadata(BLANK, text) : draft;
    }

    static Draft relation(AgentGraph.Relation relation) {
        String text = relation.from() + " " + relation.relationType() + " " + relation.to();
        return part(RELATION, relation.from(), text)
                .withMetadata(
                        Map.of("from", relation.from(), "to", relation.to(), "relationType", relation.relationType()));
    }

    /** The entity that a memory is, describes or starts from. */
    static String nameOf(Memory memory) {
        return Objects.requireNonNullElse(memory.key(), "");
    }

    static String typeOf(Memory entity) {
        return field(entity, "entityType");
    }

    static String observationOf(Memory memory) {
        return memory.metadata().getOrDefault(BLANK, memory.text());
    }

    static AgentGraph.Relation relationOf(Memory memory) {
        return new AgentGraph.Relation(nameOf(memory), field(memory, "to"), field(memory, "relationType"));
    }

    static boolean isOfFirstTwin(Memory memory) {
        return !memory.metadata().containsKey(TWIN);
    }

    /** Puts memories, oldest first, together. Two hosts that create one entity at the same moment share it. */
    static AgentGraph.View assemble(List<Memory> memories) {
        Map<List<String>, Memory> entities = new LinkedHashMap<>();
        Map<List<String>, List<String>> observations = new HashMap<>();
        List<AgentGraph.Relation> relations = new ArrayList<>();
        for (Memory memory : memories) {
            List<String> owner = List.of(nameOf(memory), field(memory, TWIN));
            switch (memory.kind()) {
                case ENTITY -> entities.putIfAbsent(owner, memory);
                case RELATION -> relations.add(relationOf(memory));
                default ->
                    observations
                            .computeIfAbsent(owner, key -> new ArrayList<>())
                            .add(observationOf(memory));
            }
        }
        List<AgentGraph.Entity> whole = new ArrayList<>();
        entities.forEach((owner, memory) -> whole.add(
                new AgentGraph.Entity(nameOf(memory), typeOf(memory), observations.getOrDefault(owner, List.of()))));
        return new AgentGraph.View(whole, relations);
    }

    static String twinOf(Memory memory) {
        return field(memory, TWIN);
    }

    private static Draft part(String kind, String name, String text) {
        return Draft.of(Tier.SEMANTIC, kind, text.isBlank() ? "(blank)" : text)
                .withKey(name)
                .withOrigin(Origin.AGENT);
    }

    private static String field(Memory memory, String name) {
        return memory.metadata().getOrDefault(name, "");
    }
}
