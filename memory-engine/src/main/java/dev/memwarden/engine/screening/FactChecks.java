package dev.memwarden.engine.screening;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.knowledge.BlockedChange;
import dev.memwarden.engine.knowledge.GraphReview;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/** What the facts say for and against the memories that state them.  */
public final class FactChecks {
    /** The memories that count as confirming a fact: none that an agent wrote, and none that waits for review. */
    private static final String WITNESSES = """
            SELECT fact.row, witness.row, witness.source || witness.origin FROM memory fact
            CROSS JOIN link ON child = fact.row AND relation = 'supports' CROSS JOIN memory witness ON witness.row = parent
            WHERE fact.space = ? AND fact.kind = 'fact' AND fact.parents > 1 AND witness.source IS NOT NULL
                AND witness.origin != 'agent' AND witness.%s
                AND witness.row NOT IN (SELECT memory FROM threat LEFT JOIN trust_decision USING (memory) WHERE ruling IS NULL)""".formatted(Visibility.CURRENT);

    private record Witness(long fact, long row, String source) {}

    private final MemoryRows rows;
    private final TrustUpdater updater;

    public FactChecks(MemoryRows rows, TrustUpdater updater) {
        this.rows = rows;
        this.updater = updater;
    }

    /** Counts the independent sources that state each fact, and rescores the memories whose count changed. */
    public void corroborate(Sql sql, long space) {
        Map<Long, Integer> now = new HashMap<>();
        Map<Long, List<Witness>> byFact =
                sql
                        .list(WITNESSES, row -> new Witness(row.getLong(1), row.getLong(2), row.getString(3)), space)
                        .stream()
                        .collect(Collectors.groupingBy(Witness::fact));
        for (List<Witness> witnesses : byFact.values()) {
            int others =
                    (int) witnesses.stream().map(Witness::source).distinct().count() - 1;
            witnesses.stream()
                    .filter(witness -> others > 0)
                    .forEach(witness -> now.merge(witness.row, others, Math::max));
        }
        Map<Long, Integer> before = new HashMap<>();
        sql.each(
                "SELECT row, sources FROM memory CROSS JOIN corroboration ON row = memory WHERE space = ?",
                row -> before.put(row.getLong(1), row.getInt(2)),
                space);
        Set<Long> changed = new TreeSet<>(before.keySet());
        changed.addAll(now.keySet());
        changed.removeIf(row -> Objects.equals(before.get(row), now.get(row)));
        for (long row : changed) {
            sql.update("DELETE FROM corroboration WHERE memory = ?", row);
            if (now.containsKey(row)) {
                sql.update("INSERT INTO corroboration VALUES (?, ?)", row, now.get(row));
            }
        }
        changed.forEach(row -> updater.settle(sql, row));
    }

    /** Gives each blocked change a finding, and takes it back once the change no longer waits. */
    public void noteContradictions(Sql sql) {
        Set<Long> settled = new TreeSet<>(sql.numbers(
                "SELECT memory FROM finding WHERE detector = ? AND memory NOT IN (SELECT memory FROM trust_decision)",
                Evidence.CONTRADICTION));
        Set<Long> changed = new TreeSet<>();
        for (BlockedChange blocked : GraphReview.waiting(sql, rows)) {
            long row = rows.require(sql, blocked.source().id()).row();
            String reason =
                    "It contradicts a fact from a more trusted source. The fact stands until an officer allows the change.";
            settled.remove(row);
            if (FindingTable.put(
                    sql,
                    row,
                    new Finding(
                            Evidence.CONTRADICTION,
                            1,
                            Finding.Kind.POISONING,
                            Severity.MEDIUM,
                            reason,
                            null,
                            List.of(blocked.current().id())))) {
                changed.add(row);
            }
        }
        settled.forEach(row -> FindingTable.withdraw(sql, row, Evidence.CONTRADICTION));
        changed.addAll(settled);
        changed.forEach(row -> updater.settle(sql, row));
    }
}
