package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.knowledge.Derivation;
import dev.memwarden.engine.knowledge.Rewording;
import dev.memwarden.engine.knowledge.Timelines;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;

/** Queues consolidation, and keeps timelines in step, in the transaction that stores, changes or removes a memory. */
public final class JobTriggers implements MemoryListener {
    private static final Duration INSIGHT_DELAY = Duration.ofMinutes(5);

    private final AtomicInteger recentWrites = new AtomicInteger();

    private final Jobs jobs;
    private final Timelines timelines;
    private final Rewording rewording;
    private final Supplier<Digests> digests;

    public JobTriggers(Jobs jobs, Timelines timelines, Rewording rewording, Supplier<Digests> digests) {
        this.jobs = jobs;
        this.timelines = timelines;
        this.rewording = rewording;
        this.digests = digests;
    }

    @Override
    public void stored(Sql sql, MemoryRow row) {
        timelines.stored(sql, row);
        if (Derivation.isSource(sql, row)) {
            jobs.add(sql, Jobs.Kind.FACTS, row.row(), row.space(), Duration.ZERO);
            recentWrites.incrementAndGet();
        } else if (row.memory().kind().equals(Kinds.SUMMARY) && row.memory().tier() == Tier.SEMANTIC) {
            jobs.add(sql, Jobs.Kind.INSIGHTS, row.space(), row.space(), INSIGHT_DELAY);
        }
    }

    @Override
    public void changed(Sql sql, MemoryRow before, MemoryRow after) {
        timelines.changed(sql, before, after);
        if (Digests.stands(before) == Digests.stands(after)) {
            return;
        }
        if (Digests.stands(after) && Derivation.isSource(sql, after)) {
            jobs.add(sql, Jobs.Kind.FACTS, after.row(), after.space(), Duration.ZERO);
        }
        if (after.memory().kind().equals(Kinds.TURN) && after.memory().status() == Status.SUPERSEDED) {
            digests.get().retireDerivedFrom(sql, after.row());
        }
        queueRebuild(sql, after);
    }

    @Override
    public void removing(Sql sql, MemoryRow row) {
        rewording
                .removing(sql, row)
                .forEach(turn -> jobs.add(sql, Jobs.Kind.REWORDING, turn, row.space(), Duration.ZERO));
        timelines.removing(sql, row);
        jobs.remove(sql, Jobs.Kind.FACTS, row.row());
        jobs.remove(sql, Jobs.Kind.REWORDING, row.row());
        queueRebuild(sql, row);
    }

    /** How many turns and notes were queued since the last call. */
    int takeRecentWrites() {
        return recentWrites.getAndSet(0);
    }

    private void queueRebuild(Sql sql, MemoryRow row) {
        SessionSummaries.stretchOf(sql, row.row()).ifPresent(stretch -> {
            boolean isTurn = row.memory().kind().equals(Kinds.TURN);
            jobs.add(
                    sql,
                    isTurn ? Jobs.Kind.SUMMARY : Jobs.Kind.INSIGHTS,
                    isTurn ? stretch : row.space(),
                    row.space(),
                    Duration.ZERO);
        });
    }
}
