package dev.memwarden.engine.metrics;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Counts in memory, by minute and source, so that counting adds no disk work to a write or a recall. */
public final class Meter {
    public static final long MINUTE_MILLIS = 60_000;

    private static final Duration BY_MINUTE = Duration.ofDays(2);

    /** Spelled out, because the generated methods take a short-lived process tens of milliseconds to link. */
    private record Cell(long minute, String source) {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Cell cell && minute == cell.minute && source.equals(cell.source);
        }

        @Override
        public int hashCode() {
            return 31 * Long.hashCode(minute) + source.hashCode();
        }
    }

    private final Clock clock;
    private Map<Cell, MetricCounts> pending = new HashMap<>();

    Meter(Clock clock) {
        this.clock = clock;
    }

    public static long minute(Instant at) {
        return Math.floorDiv(at.toEpochMilli(), MINUTE_MILLIS);
    }

    synchronized void count(String source, Consumer<MetricCounts> change) {
        change.accept(pending.computeIfAbsent(new Cell(minute(clock.instant()), source), cell -> new MetricCounts()));
    }

    /** Moves the counts to the vault. If that fails, they are kept for the next try. */
    void flush(Database db) {
        Map<Cell, MetricCounts> taken = take();
        if (taken.isEmpty()) {
            return;
        }
        try {
            db.run(sql -> taken.forEach((cell, tally) -> tally.save(sql, cell.minute, cell.source)));
        } catch (VaultException e) {
            putBack(taken);
            throw e;
        }
    }

    /** Merges old minutes into their hours. */
    public static void compact(Sql sql, Instant now) {
        long before = minute(now.minus(BY_MINUTE));
        Map<Cell, MetricCounts> hours = new HashMap<>();
        sql.each(
                "SELECT " + MetricCounts.COLUMNS
                        + ", minute / 60 * 60, source FROM metric WHERE minute < ? AND minute % 60",
                row -> hours.computeIfAbsent(new Cell(row.getLong(11), row.getString(12)), cell -> new MetricCounts())
                        .add(row),
                before);
        sql.update("DELETE FROM metric WHERE minute < ? AND minute % 60", before);
        hours.forEach((cell, tally) -> tally.save(sql, cell.minute, cell.source));
        sql.update(
                "DELETE FROM gauge WHERE minute < ?1 AND minute NOT IN"
                        + " (SELECT max(minute) FROM gauge WHERE minute < ?1 GROUP BY minute / 60)",
                before);
    }

    private synchronized Map<Cell, MetricCounts> take() {
        Map<Cell, MetricCounts> taken = pending;
        pending = new HashMap<>();
        return taken;
    }

    private synchronized void putBack(Map<Cell, MetricCounts> taken) {
        taken.forEach((cell, tally) ->
                pending.computeIfAbsent(cell, key -> new MetricCounts()).add(tally));
    }
}
