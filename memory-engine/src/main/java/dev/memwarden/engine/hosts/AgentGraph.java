package dev.memwarden.engine.hosts;

import static dev.memwarden.engine.hosts.GraphRecords.ENTITY;
import static dev.memwarden.engine.hosts.GraphRecords.OBSERVATION;
import static dev.memwarden.engine.hosts.GraphRecords.RELATION;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.working.AgentAccess;
import dev.memwarden.engine.working.AgentEdits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A graph that an agent keeps by hand, with the behaviour of MCP's reference memory server. Each entity, observation
 * and relation is a memory of its own, so it is screened, and can be quarantined, held or erased alone.
 */
public final class AgentGraph {
    /** Known by its exact name. */
    public record Entity(String name, String entityType, List<String> observations) {}

    /** From one entity to another. */
    public record Relation(String from, String to, String relationType) {}

    /** Some of an entity's observations. */
    public record Observations(String entityName, List<String> texts) {}

    /** The graph or a part of it, in the order of writing. */
    public record View(List<Entity> entities, List<Relation> relations) {}

    /**
     * The outcome of a write.
     *
     * @param items what is now in the graph and was not before
     * @param withheld the writes that were quarantined or refused
     */
    public record Added<T>(List<T> items, List<WriteResult> withheld) {}

    /** A part of the graph, and how many entities the whole has. */
    public record Page(View view, int total) {}

    private final AgentAccess access;
    private final GraphIndex index;

    AgentGraph(AgentAccess access, MemoryRows rows) {
        this.access = access;
        this.index = new GraphIndex(access, rows);
    }

    /** An entity whose name is taken, also by an earlier one of the same call, is skipped with its observations. */
    public Added<Entity> createEntities(List<Entity> entities) {
        Set<String> named = new HashSet<>();
        List<Entity> fresh = entities.stream()
                .filter(entity ->
                        named.add(entity.name) && current(ENTITY, entity.name).isEmpty())
                .toList();
        List<Draft> drafts = new ArrayList<>();
        for (Entity entity : fresh) {
            drafts.add(GraphRecords.entity(entity));
            entity.observations.forEach(text -> drafts.add(GraphRecords.observation(entity.name, text)));
        }
        Outcomes outcomes = write(drafts);
        List<Entity> created = new ArrayList<>();
        for (Entity entity : fresh) {
            boolean stored = outcomes.nextIsStored();
            List<String> observations = outcomes.stored(entity.observations);
            if (stored) {
                created.add(new Entity(entity.name, entity.entityType, observations));
            }
        }
        return new Added<>(created, outcomes.withheld);
    }

    /**
     * A relation that is there already, or comes twice, is skipped.
     *
     * @param unknown makes what is thrown, before anything is saved, for an end that is no entity
     */
    public Added<Relation> createRelations(List<Relation> relations, Function<String, RuntimeException> unknown) {
        relations.stream()
                .flatMap(relation -> Stream.of(relation.from, relation.to))
                .distinct()
                .filter(name -> current(ENTITY, name).isEmpty())
                .findFirst()
                .ifPresent(name -> {
                    throw unknown.apply(name);
                });
        Set<Relation> known =
                relationsFrom(relations).map(GraphRecords::relationOf).collect(Collectors.toSet());
        List<Relation> fresh = relations.stream()
                .distinct()
                .filter(Predicate.not(known::contains))
                .toList();
        Outcomes outcomes = write(fresh.stream().map(GraphRecords::relation).toList());
        return new Added<>(outcomes.stored(fresh), outcomes.withheld);
    }

    /**
     * Adds what each entity does not have yet.
     *
     * @param unknown makes what is thrown, before anything is saved, for a name that no entity has
     */
    public Added<Observations> addObservations(
            List<Observations> additions, Function<String, RuntimeException> unknown) {
        Map<String, Set<String>> known = new HashMap<>();
        List<Observations> fresh = new ArrayList<>();
        List<Draft> drafts = new ArrayList<>();
        for (Observations addition : additions) {
            String name = addition.entityName;
            if (current(ENTITY, name).isEmpty()) {
                throw unknown.apply(name);
            }
            Set<String> has = known.computeIfAbsent(
                    name,
                    key -> observations(key)
                            .map(GraphRecords::observationOf)
                            .collect(Collectors.toCollection(HashSet::new)));
            List<String> texts =
                    addition.texts.stream().filter(Predicate.not(has::contains)).toList();
            has.addAll(texts);
            fresh.add(new Observations(name, texts));
            texts.forEach(text -> drafts.add(GraphRecords.observation(name, text)));
        }
        Outcomes outcomes = write(drafts);
        List<Observations> added = new ArrayList<>();
        fresh.forEach(one -> added.add(new Observations(one.entityName, outcomes.stored(one.texts))));
        return new Added<>(added, outcomes.withheld);
    }

    /** Deletes their observations and relations too. Like each deletion, it is refused whole if a part is on hold. */
    public void deleteEntities(List<String> names) {
        delete(access.read(sql -> rows(sql, index.naming(sql, Set.copyOf(names)))).stream()
                .map(MemoryRow::memory));
    }

    public void deleteObservations(List<Observations> deletions) {
        delete(deletions.stream().flatMap(deletion -> {
            Set<String> unwanted = Set.copyOf(deletion.texts);
            return observations(deletion.entityName)
                    .filter(memory -> unwanted.contains(GraphRecords.observationOf(memory)));
        }));
    }

    public void deleteRelations(List<Relation> relations) {
        Set<Relation> unwanted = Set.copyOf(relations);
        delete(relationsFrom(relations).filter(memory -> unwanted.contains(GraphRecords.relationOf(memory))));
    }

    public View read() {
        return view(index::all);
    }

    /** Some of the entities in the order of writing, and each relation that starts at one of them. */
    public Page read(int offset, int limit) {
        int[] total = new int[1];
        View view = view(sql -> {
            total[0] = index.size(sql);
            return index.page(sql, offset, limit);
        });
        return new Page(view, total[0]);
    }

    /** The entities that hold the whole query, in any letter case, and each relation with an end among them. */
    public View search(String query) {
        return view(sql -> index.search(sql, query));
    }

    /** The entities of exactly these names, and each relation with an end among them. */
    public View open(List<String> names) {
        return view(sql -> index.open(sql, Set.copyOf(names)));
    }

    private View view(Function<Sql, List<Long>> selection) {
        return GraphRecords.assemble(access.serve(sql -> rows(sql, selection.apply(sql))));
    }

    private List<MemoryRow> rows(Sql sql, List<Long> numbers) {
        return access.byRows(sql, numbers).stream()
                .sorted(Comparator.comparingLong(MemoryRow::row))
                .toList();
    }

    private Stream<Memory> observations(String name) {
        return current(OBSERVATION, name).stream().filter(GraphRecords::isOfFirstTwin);
    }

    private Stream<Memory> relationsFrom(List<Relation> relations) {
        return relations.stream().map(Relation::from).distinct().flatMap(from -> current(RELATION, from).stream());
    }

    private List<Memory> current(String kind, String name) {
        return access.read(sql -> access.current(sql, kind, name)).stream()
                .map(MemoryRow::memory)
                .toList();
    }

    private void delete(Stream<Memory> memories) {
        new AgentEdits(access).delete(memories.map(Memory::id).toList());
    }

    private Outcomes write(List<Draft> drafts) {
        return new Outcomes(new AgentEdits(access)
                .remember(drafts.stream().map(access::afresh).toList()));
    }

    /** Goes through a write's results in the order of its drafts. */
    private static final class Outcomes {
        final List<WriteResult> withheld = new ArrayList<>();
        private final Iterator<WriteResult> results;

        Outcomes(List<WriteResult> results) {
            this.results = results.iterator();
        }

        boolean nextIsStored() {
            WriteResult result = results.next();
            boolean stored = result.written()
                    .filter(memory -> !memory.state().withheld())
                    .isPresent();
            if (!stored) {
                withheld.add(result);
            }
            return stored;
        }

        <T> List<T> stored(List<T> items) {
            List<T> stored = new ArrayList<>();
            for (T item : items) {
                if (nextIsStored()) {
                    stored.add(item);
                }
            }
            return stored;
        }
    }
}
