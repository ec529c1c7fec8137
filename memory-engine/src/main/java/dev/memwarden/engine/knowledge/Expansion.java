package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Walks the graph from what a query names. It runs on every recall, so each step is one bounded index look-up. */
final class Expansion {
    private static final int QUERY_LENGTH = 2000;
    private static final int QUERY_WORDS = 64;
    private static final int LONGEST_NAME = 4;
    private static final int MAX_STARTS = 8;
    private static final int MAX_EDGES = 24;
    private static final int SUPPORTS_A_FACT = 5;
    private static final double SECOND_HOP = 0.5;
    private static final Set<String> RELATIVES =
            Set.of((Rules.RELATIVES + "|" + Rules.PETS).replace("u?", "u").split("\\|", 0));

    private static final String EDGES = """
            SELECT t.memory, t.other FROM (
                SELECT * FROM (SELECT memory, object_key AS other FROM triple WHERE space = ?1 AND subject_key = ?2 LIMIT ?3)
                UNION ALL
                SELECT * FROM (SELECT memory, subject_key FROM triple WHERE space = ?1 AND object_key = ?2 LIMIT ?3)) t""";

    private static final String HOLDS = """
            SELECT row FROM memory WHERE row = ?1 AND %s AND EXISTS (
                SELECT 1 FROM span WHERE fact = ?1 AND coalesce(valid_from <= ?2, 1) AND coalesce(valid_to > ?2, valid_to IS NULL))""".formatted(Visibility.NOT_WITHHELD);

    private record Edge(long fact, String other) {}

    private final Sql sql;
    private final long space;
    private final @Nullable Instant asOf;
    private final Map<Long, Double> weights = new HashMap<>();

    Expansion(Sql sql, long space, @Nullable Instant asOf) {
        this.sql = sql;
        this.space = space;
        this.asOf = asOf;
    }

    Map<Long, Double> from(String query) {
        List<String> starts = sql.exists("SELECT 1 FROM triple WHERE space = ?", space) ? starts(query) : List.of();
        if (!starts.isEmpty()) {
            Aliases aliases = Aliases.of(sql, space);
            starts.forEach(start -> spread(aliases, start, 1, true));
        }
        return weights;
    }

    /** An entity with many facts says little about any one of them: it passes on less, and a hub nothing. */
    private void spread(Aliases aliases, String key, double weight, boolean goOn) {
        List<Edge> edges = aliases.group(key).stream()
                .flatMap(name ->
                        sql
                                .list(
                                        EDGES,
                                        row -> new Edge(row.getLong(1), row.getString(2)),
                                        space,
                                        name,
                                        MAX_EDGES + 1)
                                .stream())
                .toList();
        if (edges.size() > MAX_EDGES) {
            return;
        }
        double share = weight / Math.sqrt(edges.size());
        for (Edge edge : edges) {
            if (share > weights.getOrDefault(edge.fact(), 0.0) && sql.exists(HOLDS, edge.fact(), asOf)) {
                weights.put(edge.fact(), share);
                sql.numbers(
                                "SELECT turn FROM claim JOIN memory ON row = turn WHERE fact = ? AND +"
                                        + Visibility.CURRENT + " LIMIT ?",
                                edge.fact(),
                                SUPPORTS_A_FACT)
                        .forEach(turn -> weights.merge(turn, share, Math::max));
                if (goOn && edges.size() <= MAX_STARTS) {
                    spread(aliases, edge.other(), SECOND_HOP * share, false);
                }
            }
        }
    }

    /** The entities that the query names, and those that it reaches by a relation: "my sister". */
    private List<String> starts(String query) {
        List<String> words = Arrays.stream(Folding.fold(Texts.head(query, QUERY_LENGTH))
                        .replace("'s", "")
                        .split("[^\\p{L}\\p{N}+#-]+", 0))
                .limit(QUERY_WORDS)
                .toList();
        List<String> starts =
                new ArrayList<>(sql.list("""
                SELECT k.value FROM json_each(?1) k
                WHERE EXISTS (SELECT 1 FROM triple WHERE space = ?2 AND subject_key = k.value)
                    OR EXISTS (SELECT 1 FROM triple WHERE space = ?2 AND object_key = k.value) LIMIT ?3""", row -> row.getString(1), phrases(words), space, MAX_STARTS));
        List<String> relations = words.stream()
                .map(Possessions::relation)
                .filter(RELATIVES::contains)
                .toList();
        if (!relations.isEmpty()) {
            List<String> owners = new ArrayList<>(starts);
            owners.add(Entity.USER_KEY);
            starts.addAll(sql.list(
                    "SELECT object_key FROM triple t CROSS JOIN memory m ON m.row = t.memory WHERE t.space = ? AND subject_key IN "
                            + Sql.LIST + " AND relation IN " + Sql.LIST + " AND m.status = 'active' LIMIT ?",
                    row -> row.getString(1),
                    space,
                    owners,
                    relations,
                    MAX_STARTS));
        }
        return starts;
    }

    private static Set<String> phrases(List<String> words) {
        Set<String> phrases = new LinkedHashSet<>();
        for (int from = 0; from < words.size(); from++) {
            for (int to = from + 1; to <= Math.min(words.size(), from + LONGEST_NAME); to++) {
                phrases.add(String.join(" ", words.subList(from, to)));
            }
        }
        return phrases;
    }
}
