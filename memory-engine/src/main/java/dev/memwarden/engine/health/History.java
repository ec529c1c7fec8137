package dev.memwarden.engine.health;

import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.metrics.Meter;
import dev.memwarden.engine.metrics.MetricCounts;
import dev.memwarden.engine.metrics.WriteOutcome;
import dev.memwarden.engine.store.Sql;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The metric, gauge and incident tables over a period, added up by source and by step. */
final class History {
    private static final List<Duration> STEPS = Stream.of(1, 5, 15, 60, 360, 1440, 7 * 1440)
            .map(Duration::ofMinutes)
            .toList();
    private static final int MAX_POINTS = 61;

    final Duration step;
    final MetricCounts total = new MetricCounts();
    final Map<String, MetricCounts> bySource = new HashMap<>();

    private final long firstMinute;
    private final long lastMinute;
    private final Map<Long, MetricCounts> byStep = new HashMap<>();
    private final Map<Long, Dashboard.Sizes> sizes = new HashMap<>();

    /** The totals and the timeline are of one source if {@code only} names one. */
    History(Sql sql, Instant from, Instant until, @Nullable String only, List<Fault> incidents) {
        firstMinute = Meter.minute(from);
        lastMinute = Meter.minute(until);
        step = STEPS.stream()
                .filter(length -> (lastMinute - firstMinute) / length.toMinutes() < MAX_POINTS)
                .findFirst()
                .orElse(STEPS.get(STEPS.size() - 1));
        sql.each(
                "SELECT " + MetricCounts.COLUMNS + ", minute, source FROM metric WHERE minute BETWEEN ? AND ?",
                row -> {
                    MetricCounts tally = new MetricCounts();
                    tally.add(row);
                    add(row.getLong(11), row.getString(12), only, tally);
                },
                firstMinute,
                lastMinute);
        sql.each(
                "SELECT minute, vault_bytes, wal_bytes, backlog FROM gauge WHERE minute BETWEEN ? AND ? ORDER BY minute",
                row -> sizes.put(
                        row.getLong(1) / step.toMinutes(),
                        new Dashboard.Sizes(row.getLong(2), row.getLong(3), row.getLong(4))),
                firstMinute,
                lastMinute);
        for (Fault incident : incidents) {
            if (incident.failedWrites() > 0 && !incident.at().isBefore(from)) {
                MetricCounts tally = new MetricCounts();
                tally.add(WriteOutcome.FAILED, incident.failedWrites());
                add(Meter.minute(incident.at()), incident.source(), only, tally);
            }
        }
    }

    List<Dashboard.Point> timeline() {
        long minutes = step.toMinutes();
        return LongStream.rangeClosed(firstMinute / minutes, lastMinute / minutes)
                .mapToObj(index -> new Dashboard.Point(
                        Instant.ofEpochMilli(index * step.toMillis()),
                        byStep.getOrDefault(index, new MetricCounts()).summary(),
                        sizes.get(index)))
                .toList();
    }

    private void add(long minute, String source, @Nullable String only, MetricCounts tally) {
        bySource.computeIfAbsent(source, id -> new MetricCounts()).add(tally);
        if (only == null || only.equals(source)) {
            total.add(tally);
            byStep.computeIfAbsent(minute / step.toMinutes(), index -> new MetricCounts())
                    .add(tally);
        }
    }
}
