package dev.memwarden.engine.hosts;

import static dev.memwarden.engine.hosts.GraphRecords.ENTITY;
import static dev.memwarden.engine.hosts.GraphRecords.OBSERVATION;
import static dev.memwarden.engine.hosts.GraphRecords.RELATION;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.ChangeLog;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.working.AgentAccess;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One user's graph in memory, for the substring searches that no SQL index answers. It follows the change log before
 * each use, and yields only row numbers: what is served is read from the vault.
 */
final class GraphIndex {
    /** An entity by name and twin. */
    private record Owner(String name, String twin) {}

    /** An entity or an observation, with the words that a search looks at in lower case. */
    private record Part(long row, Owner owner, boolean isEntity, String words) {
        boolean holds(String needle) {
            return words.contains(needle) || (isEntity && lower(owner.name).contains(needle));
        }
    }

    private record Edge(long row, String from, String to) {}

    private static final String CURRENT =
            "space = ? AND kind IN ('entity', 'observation', 'relation') AND +" + Visibility.CURRENT;

    private final AgentAccess access;
    private final MemoryRows rows;
    private final Map<Long, Part> parts = new LinkedHashMap<>();
    private final Map<Long, Edge> edges = new LinkedHashMap<>();
    private ChangeLog.@Nullable Position position;

    GraphIndex(AgentAccess access, MemoryRows rows) {
        this.rows = rows;
        this.access = access;
    }

    synchronized List<Long> all(Sql sql) {
        catchUp(sql);
        return rowsOf(owners(part -> part.isEntity), edge -> true);
    }

    synchronized int size(Sql sql) {
        catchUp(sql);
        return owners(part -> part.isEntity).size();
    }

    synchronized List<Long> page(Sql sql, int offset, int limit) {
        catchUp(sql);
        Set<Owner> page = parts.values().stream()
                .filter(Part::isEntity)
                .sorted(Comparator.comparingLong(Part::row))
                .map(Part::owner)
                .distinct()
                .skip(offset)
                .limit(limit)
                .collect(Collectors.toSet());
        Set<String> names = page.stream().map(Owner::name).collect(Collectors.toSet());
        return rowsOf(page, edge -> names.contains(edge.from));
    }

    /** The entities with that text in their name, type or an observation, and the relations that touch them. */
    synchronized List<Long> search(Sql sql, String query) {
        catchUp(sql);
        String needle = lower(query);
        return withRelations(owners(part -> part.holds(needle)));
    }

    synchronized List<Long> open(Sql sql, Set<String> names) {
        catchUp(sql);
        return withRelations(owners(part -> names.contains(part.owner.name)));
    }

    /** All that names one of them, whether or not there is such an entity. */
    synchronized List<Long> naming(Sql sql, Set<String> names) {
        catchUp(sql);
        return rowsOf(owners(part -> names.contains(part.owner.name)), touching(names));
    }

    private List<Long> withRelations(Set<Owner> candidates) {
        Set<Owner> entities = owners(part -> part.isEntity && candidates.contains(part.owner));
        return rowsOf(entities, touching(entities.stream().map(Owner::name).collect(Collectors.toSet())));
    }

    private static Predicate<Edge> touching(Set<String> names) {
        return edge -> names.contains(edge.from) || names.contains(edge.to);
    }

    private Set<Owner> owners(Predicate<Part> wanted) {
        return parts.values().stream().filter(wanted).map(Part::owner).collect(Collectors.toSet());
    }

    private List<Long> rowsOf(Set<Owner> owners, Predicate<Edge> wanted) {
        return Stream.concat(
                        parts.values().stream()
                                .filter(part -> owners.contains(part.owner))
                                .map(Part::row),
                        edges.values().stream().filter(wanted).map(Edge::row))
                .toList();
    }

    private void catchUp(Sql sql) {

        ChangeLog.Position head = ChangeLog.head(sql);
        Optional<List<ChangeLog.Change>> changes = position == null ? Optional.empty() : ChangeLog.since(sql, position);
        if (changes.isEmpty()) {
            parts.clear();
            edges.clear();
            rows.each(sql, CURRENT, this::add, access.space());
        } else {
            Set<Long> changed = changes.get().stream()
                    .filter(change -> change.space() == access.space())
                    .map(ChangeLog.Change::row)
                    .collect(Collectors.toSet());
            changed.forEach(parts::remove);
            changed.forEach(edges::remove);
            rows.byRows(sql, changed).forEach(this::add);
        }
        position = head;
    }

    private void add(MemoryRow row) {
        Memory memory = row.memory();
        if (!access.sees(row) || memory.status() == Status.SUPERSEDED) {
            return;
        }
        Owner owner = new Owner(GraphRecords.nameOf(memory), GraphRecords.twinOf(memory));
        switch (memory.kind()) {
            case ENTITY -> parts.put(row.row(), new Part(row.row(), owner, true, lower(GraphRecords.typeOf(memory))));
            case OBSERVATION ->
                parts.put(row.row(), new Part(row.row(), owner, false, lower(GraphRecords.observationOf(memory))));
            case RELATION ->
                edges.put(
                        row.row(),
                        new Edge(
                                row.row(),
                                owner.name,
                                GraphRecords.relationOf(memory).to()));
            default -> {}
        }
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
