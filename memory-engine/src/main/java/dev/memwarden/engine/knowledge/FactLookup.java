package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What the engine's other parts ask of the facts. Callers have checked the actor's reach. */
public final class FactLookup {
    private static final int PROFILE_FACTS = 40;
    private static final int QUERY_WORDS = 64;
    private static final int LONGEST_NAME = 4;
    private static final int NEIGHBOURS = 30;
    private static final int SUPPORTS_A_FACT = 5;
    private static final double SECOND_HOP = 0.5;

    private final Engine engine;

    private FactLookup(Engine engine) {
        this.engine = engine;
    }

    public static FactLookup of(Engine engine) {
        return new FactLookup(engine);
    }

    /** Whether an extracted fact held at that date. False for any other memory: see {@link #hasTimeline}. */
    public boolean heldAt(Sql sql, long fact, Instant date) {
        return sql.exists(
                "SELECT 1 FROM span WHERE fact = ?1 AND coalesce(valid_from <= ?2, 1) AND coalesce(valid_to > ?2, 1)",
                fact,
                date);
    }

    /** Whether the row is an extracted fact, as opposed to one that was written or imported as it stands. */
    public boolean hasTimeline(Sql sql, long row) {
        return sql.exists("SELECT 1 FROM triple WHERE memory = ?", row);
    }

    /** The user's lasting facts, in an order that changes only when they do. */
    public List<Memory> profile(Scope scope) {
        return engine.db().read(sql -> UserGraph.of(engine, sql, scope).essentials(PROFILE_FACTS)).stream()
                .map(Triple::fact)
                .toList();
    }

    /**
     * The rows of the facts within two hops of what the query names, and of their turns, weighted from 0 to 1. An
     * entity with many facts says little about any one of them, so it passes on less.
     */
    public Map<Long, Double> expand(Scope scope, String query, @Nullable Instant asOf) {
        return engine.db().read(sql -> {
            UserGraph graph = UserGraph.of(engine, sql, scope);
            Map<Long, Double> weights = new HashMap<>();
            for (Map.Entry<String, Double> start :
                    starts(sql, graph, scope, query).entrySet()) {
                List<Triple> near = graph.around(start.getKey(), asOf, NEIGHBOURS);
                double weight = start.getValue() / Math.sqrt(Math.max(1, near.size()));
                near.forEach(triple -> add(sql, triple, weight, weights));
                if (near.size() < NEIGHBOURS / 2) {
                    List<Triple> far = graph.within(List.of(start.getKey()), 2, asOf, NEIGHBOURS);
                    far.forEach(triple -> add(
                            sql,
                            triple,
                            SECOND_HOP * weight / Math.sqrt(Math.max(1, far.size() - near.size())),
                            weights));
                }
            }
            return weights;
        });
    }

    /** The facts that this turn or fact has ended. */
    public List<Long> displacedBy(Sql sql, long row) {
        return sql.numbers("""
                SELECT DISTINCT s.fact FROM claim c JOIN span s ON s.ended_by = c.id
                WHERE c.turn = ?1 OR c.fact = ?1 AND s.fact <> ?1 OR c.successor = ?1""", row);
    }

    /** The changes that wait for an officer in one space. */
    public List<BlockedChange> blocked(Sql sql, long space) {
        return new Review(engine).waiting(sql, space);
    }

    /** The entities that the query names, and those that it reaches by a relation: "my sister". */
    private Map<String, Double> starts(Sql sql, UserGraph graph, Scope scope, String query) {
        List<String> words = Arrays.stream(
                        Folding.fold(Texts.head(query, 2000)).replace("'s", "").split("[^\\p{L}\\p{N}+#-]+", 0))
                .limit(QUERY_WORDS)
                .toList();
        Set<String> phrases = new LinkedHashSet<>();
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= Math.min(words.size(), from + LONGEST_NAME); to++) {
                phrases.add(String.join(" ", words.subList(from, to)));
            }
        }
        Map<String, Double> starts = new LinkedHashMap<>();
        List<String> named = new ArrayList<>(graph.known(phrases));
        named.forEach(key -> starts.put(key, 1.0));
        named.add(Entity.USER_KEY);
        sql.each(
                "SELECT object_key FROM triple t JOIN memory m ON m.row = t.memory WHERE t.space = ? AND subject_key IN "
                        + Sql.LIST + " AND relation IN " + Sql.LIST + " AND m.status = 'active' LIMIT 8",
                row -> starts.put(row.getString(1), 1.0),
                engine.seals().space(scope, Audience.USER),
                named,
                words.stream()
                        .filter(word -> word.matches(Rules.RELATIVES + "|" + Rules.PETS))
                        .map(Possessions::relation)
                        .toList());
        return starts;
    }

    private static void add(Sql sql, Triple triple, double weight, Map<Long, Double> weights) {
        sql.numbers("""
                SELECT row FROM memory WHERE id = ?1 UNION ALL
                SELECT c.turn FROM memory f JOIN claim c ON c.fact = f.row JOIN memory m ON m.row = c.turn
                WHERE f.id = ?1 AND m.status IN ('active', 'archived') LIMIT ?2""", triple.fact().id(), 1 + SUPPORTS_A_FACT).forEach(row -> weights.merge(row, weight, Math::max));
    }
}
