package dev.memwarden.engine.metrics;

import dev.memwarden.engine.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** Counts that can be added together: one row of the metric table, or any number of them. */
public final class MetricCounts {
    public static final String COLUMNS =
            "stored, duplicate, suppressed, quarantined, rejected, contexts, tokens, budget,"
                    + " write_times, recall_times";

    private final Map<WriteOutcome, Long> outcomes = new EnumMap<>(WriteOutcome.class);
    private final Histogram writeTimes = new Histogram();
    private final Histogram recallTimes = new Histogram();
    private long contexts;
    private long tokens;
    private long budget;

    void wrote(WriteOutcome outcome, long nanos) {
        add(outcome, 1);
        writeTimes.add(nanos);
    }

    public void add(WriteOutcome outcome, long count) {
        outcomes.put(outcome, count(outcome) + count);
    }

    long count(WriteOutcome outcome) {
        return outcomes.getOrDefault(outcome, 0L);
    }

    void recalled(long nanos) {
        recallTimes.add(nanos);
    }

    void injected(long used, long allowed) {
        contexts++;
        tokens += used;
        budget += allowed;
    }

    public void add(MetricCounts other) {
        for (WriteOutcome outcome : WriteOutcome.values()) {
            add(outcome, other.count(outcome));
        }
        writeTimes.add(other.writeTimes);
        recallTimes.add(other.recallTimes);
        contexts += other.contexts;
        tokens += other.tokens;
        budget += other.budget;
    }

    /** Adds a row that has {@link #COLUMNS} first. */
    public void add(ResultSet row) throws SQLException {
        add(WriteOutcome.STORED, row.getLong(1));
        add(WriteOutcome.DUPLICATE, row.getLong(2));
        add(WriteOutcome.SUPPRESSED, row.getLong(3));
        add(WriteOutcome.QUARANTINED, row.getLong(4));
        add(WriteOutcome.REJECTED, row.getLong(5));
        contexts += row.getLong(6);
        tokens += row.getLong(7);
        budget += row.getLong(8);
        writeTimes.add(row.getBytes(9));
        recallTimes.add(row.getBytes(10));
    }

    /** Adds these counts to the source's row for that minute. */
    void save(Sql sql, long minute, String source) {
        MetricCounts sum = new MetricCounts();
        sum.add(this);
        sql.each("SELECT " + COLUMNS + " FROM metric WHERE minute = ? AND source = ?", sum::add, minute, source);
        sql.update(
                "INSERT OR REPLACE INTO metric (minute, source, recalls, " + COLUMNS
                        + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                minute,
                source,
                sum.recallTimes.count(),
                sum.count(WriteOutcome.STORED),
                sum.count(WriteOutcome.DUPLICATE),
                sum.count(WriteOutcome.SUPPRESSED),
                sum.count(WriteOutcome.QUARANTINED),
                sum.count(WriteOutcome.REJECTED),
                sum.contexts,
                sum.tokens,
                sum.budget,
                sum.writeTimes.encode(),
                sum.recallTimes.encode());
    }

    public Activity summary() {
        Map<WriteOutcome, Long> counts = new EnumMap<>(WriteOutcome.class);
        for (WriteOutcome outcome : WriteOutcome.values()) {
            counts.put(outcome, count(outcome));
        }
        return new Activity(
                Collections.unmodifiableMap(counts),
                writeTimes.summary(),
                recallTimes.summary(),
                contexts,
                tokens,
                budget);
    }
}
