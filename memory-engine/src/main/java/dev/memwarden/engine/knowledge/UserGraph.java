package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Reads one user's triples within one snapshot. Its queries propose rows, and {@link AgentView} loads them. */
final class UserGraph {
    /** Stands for "at any time" where a date is asked for. */
    static final Instant ALWAYS = Instant.MIN;

    // CROSS JOIN fixes the order of the tables, so that no query starts from the whole vault's status index.
    private static final String NOT_WITHHELD = "m." + Visibility.NOT_WITHHELD;
    private static final String SELECT = """
            SELECT t.memory, t.subject_key, t.subject, t.relation, t.object_key, t.object, s.valid_from, s.valid_to
            FROM triple t CROSS JOIN memory m ON m.row = t.memory CROSS JOIN span s ON s.fact = t.memory
            WHERE t.space = ? AND\s""" + NOT_WITHHELD;

    private final AgentView view;
    private final Caller.Agent agent;
    private final Sql sql;
    private final long space;
    private final Aliases aliases;
    private final Map<String, Optional<Entity>> merged = new HashMap<>();

    UserGraph(AgentView view, Caller.Agent agent, Sql sql) {
        this.view = view;
        this.agent = agent;
        this.sql = sql;
        space = view.space(agent);
        aliases = Aliases.of(sql, space);
    }

    /** The newest triples that hold at a date, or now if it is null; oldest first. */
    List<Triple> all(@Nullable Instant asOf, int limit) {
        return select(new Conditions(), asOf, limit);
    }

    /** The lasting attributes of the user, or of each speaker who has the user's role. */
    List<Triple> own(@Nullable Instant asOf, int limit) {
        return select(ownAttributes(), asOf, limit);
    }

    /** The own attributes that matter most: a name, a city or an allergy comes before one more liking. */
    List<Triple> essentials(int limit) {
        String essential = "t.slot = '' OR t.relation IN ('allergic_to', 'intolerant_to')";
        List<Triple> triples = new ArrayList<>(select(ownAttributes().and(essential), null, limit));
        triples.addAll(select(ownAttributes().and("NOT (" + essential + ")"), null, limit - triples.size()));
        return triples;
    }

    List<Triple> from(String name, @Nullable Instant asOf, int limit) {
        return select(new Conditions().and("t.subject_key IN " + Sql.LIST, keys(name)), asOf, limit);
    }

    /** The triples at either end of which the entity stands. */
    List<Triple> around(String name, @Nullable Instant asOf, int limit) {
        Set<Triple> both = new LinkedHashSet<>(from(name, asOf, limit));
        both.addAll(select(new Conditions().and("t.object_key IN " + Sql.LIST, keys(name)), asOf, limit));
        return both.stream().limit(limit).toList();
    }

    /** Breadth first, so that the nearest triples are the ones that fit. */
    List<Triple> within(Collection<String> names, int hops, @Nullable Instant asOf, int limit) {
        Set<Triple> found = new LinkedHashSet<>();
        Set<String> seen = new HashSet<>();
        List<String> frontier = List.copyOf(names);
        for (int hop = 0; hop < hops && !frontier.isEmpty(); hop++) {
            List<String> next = new ArrayList<>();
            for (String name : frontier) {
                if (found.size() < limit && seen.add(keys(name).get(0))) {
                    for (Triple triple : around(name, asOf, limit)) {
                        found.add(triple);
                        next.addAll(
                                List.of(triple.subject().key(), triple.object().key()));
                    }
                }
            }
            frontier = next;
        }
        return found.stream().limit(limit).toList();
    }

    /** What the turns said by then gave as true: later news about earlier times is left out. */
    List<Triple> knownOn(Instant date) {
        List<Triple> known = new ArrayList<>();
        Set<FactSlot> slots = new LinkedHashSet<>(sql
                .list(
                        "SELECT DISTINCT " + FactSlot.COLUMNS + " FROM claim WHERE space = ? AND said_at <= ?",
                        FactSlot::read,
                        space,
                        date)
                .stream()
                .map(slot -> slot.withSubject(aliases.canonical(slot.subject())))
                .toList());
        for (FactSlot slot : slots) {
            List<Timeline.Evidence> said = Timelines.evidence(sql, slot, aliases).stream()
                    .filter(claim -> !claim.saidAt().isAfter(date))
                    .toList();
            Timeline.of(said, aliases.isUser(slot.subject()))
                    .open()
                    .flatMap(span -> triple(span.fact(), span.from(), null))
                    .ifPresent(known::add);
        }
        return known;
    }

    private Optional<Triple> triple(long fact, @Nullable Instant from, @Nullable Instant to) {
        return sql.first(
                        "SELECT t.memory, subject_key, subject, relation, object_key, object, ?, ? FROM triple t"
                                + " CROSS JOIN memory m ON m.row = t.memory WHERE t.memory = ? AND " + NOT_WITHHELD,
                        this::read,
                        from,
                        to,
                        fact)
                .flatMap(found -> found);
    }

    /** The entity under that name, if a fact that is not withheld mentions it. */
    Optional<Entity> entity(String name) {
        return keys(name).stream().flatMap(key -> stated(key).stream()).findFirst();
    }

    long space() {
        return space;
    }

    List<String> keys(String name) {
        return aliases.group(Entity.keyOf(name));
    }

    private Conditions ownAttributes() {
        return new Conditions()
                .and("t.own OR t.subject_key IN " + Sql.LIST, aliases.group(Entity.USER_KEY))
                .and("t.relation NOT IN " + Sql.LIST, Relations.events());
    }

    private List<Triple> select(Conditions where, @Nullable Instant asOf, int limit) {
        if (asOf == null) {
            where.and("s.valid_to IS NULL");
        } else if (!asOf.equals(ALWAYS)) {
            where.and("s.valid_from IS NULL OR s.valid_from <= ?", asOf)
                    .and("s.valid_to IS NULL OR s.valid_to > ?", asOf);
        }
        List<Object> arguments = new ArrayList<>(List.of(space));
        arguments.addAll(Arrays.asList(where.arguments(limit)));
        List<Optional<Triple>> newestFirst = sql.list(
                SELECT + " AND " + where.sql() + " ORDER BY +t.memory DESC, s.valid_from DESC LIMIT ?",
                this::read,
                arguments.toArray());
        Collections.reverse(newestFirst);
        return newestFirst.stream().flatMap(Optional::stream).toList();
    }

    private Optional<Triple> read(ResultSet row) throws SQLException {
        Optional<MemoryRow> fact = view.byRow(sql, agent, row.getLong(1));
        if (fact.isEmpty()) {
            return Optional.empty();
        }
        String relation = row.getString(4);
        Entity object = new Entity(row.getString(5), row.getString(6));
        return Optional.of(new Triple(
                fact.get().memory(),
                resolved(new Entity(row.getString(2), row.getString(3))),
                relation,
                relation.equals(Relations.NAME) ? object : resolved(object),
                Sql.instant(row, 7),
                Sql.instant(row, 8)));
    }

    private Entity resolved(Entity stated) {
        String root = aliases.canonical(stated.key());
        return root.equals(stated.key())
                ? stated
                : merged.computeIfAbsent(root, this::entity).orElse(stated);
    }

    private Optional<Entity> stated(String key) {
        String query =
                "SELECT t.memory, %1$s FROM triple t CROSS JOIN memory m ON m.row = t.memory WHERE t.space = ? AND %1$s_key = ? AND NOT retracted AND "
                        + NOT_WITHHELD;
        return Stream.of("subject", "object")
                .flatMap(end ->
                        sql
                                .first(
                                        query.formatted(end),
                                        row -> Map.entry(row.getLong(1), row.getString(2)),
                                        space,
                                        key)
                                .stream())
                .filter(found -> view.byRow(sql, agent, found.getKey()).isPresent())
                .findFirst()
                .map(found -> new Entity(key, found.getValue()));
    }
}
