package dev.memwarden.engine.health;

import dev.memwarden.engine.store.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collections;
import java.util.EnumMap;
import java.util.Map;

/** Counts that can be added together: one row of the metric table, or any number of them. */
final class Tally {
    static final String COLUMNS = "stored, duplicate, suppressed, quarantined, rejected, contexts, tokens, budget,"
            + " write_times, recall_times";

    private final long[] outcomes = new long[Outcome.values().length];
    private final Histogram writeTimes = new Histogram();
    private final Histogram recallTimes = new Histogram();
    private long contexts;
    private long tokens;
    private long budget;

    void wrote(Outcome outcome, long nanos) {
        add(outcome, 1);
        writeTimes.add(nanos);
    }

    @SuppressWarnings("EnumOrdinal") // Never stored.
    void add(Outcome outcome, long count) {
        outcomes[outcome.ordinal()] += count;
    }

    @SuppressWarnings("EnumOrdinal")
    long count(Outcome outcome) {
        return outcomes[outcome.ordinal()];
    }

    void recalled(long nanos) {
        recallTimes.add(nanos);
    }

    void injected(long used, long allowed) {
        contexts++;
        tokens += used;
        budget += allowed;
    }

    void add(Tally other) {
        for (Outcome outcome : Outcome.values()) {
            add(outcome, other.count(outcome));
        }
        writeTimes.add(other.writeTimes);
        recallTimes.add(other.recallTimes);
        contexts += other.contexts;
        tokens += other.tokens;
        budget += other.budget;
    }

    /** Adds a row that has {@link #COLUMNS} first. */
    void add(ResultSet row) throws SQLException {
        add(Outcome.STORED, row.getLong(1));
        add(Outcome.DUPLICATE, row.getLong(2));
        add(Outcome.SUPPRESSED, row.getLong(3));
        add(Outcome.QUARANTINED, row.getLong(4));
        add(Outcome.REJECTED, row.getLong(5));
        contexts += row.getLong(6);
        tokens += row.getLong(7);
        budget += row.getLong(8);
        writeTimes.add(row.getBytes(9));
        recallTimes.add(row.getBytes(10));
    }

    /** Adds these counts to the source's row for that minute. */
    void save(Sql sql, long minute, String source) {
        Tally sum = new Tally();
        sum.add(this);
        sql.each("SELECT " + COLUMNS + " FROM metric WHERE minute = ? AND source = ?", sum::add, minute, source);
        sql.update(
                "INSERT OR REPLACE INTO metric (minute, source, recalls, " + COLUMNS
                        + ") VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                minute,
                source,
                sum.recallTimes.count(),
                sum.count(Outcome.STORED),
                sum.count(Outcome.DUPLICATE),
                sum.count(Outcome.SUPPRESSED),
                sum.count(Outcome.QUARANTINED),
                sum.count(Outcome.REJECTED),
                sum.contexts,
                sum.tokens,
                sum.budget,
                sum.writeTimes.encode(),
                sum.recallTimes.encode());
    }

    Activity summary() {
        Map<Outcome, Long> counts = new EnumMap<>(Outcome.class);
        for (Outcome outcome : Outcome.values()) {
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
