package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.knowledge.Derivation;
import dev.memwarden.engine.knowledge.Rewording;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Duration;
import java.util.EnumSet;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Queues work in the transaction that causes it, and runs the queue on a daemon thread or on request. */
public final class Consolidation implements MemoryListener, AutoCloseable {
    private static final long POLL_MILLIS = 1000;
    private static final long CLOSE_WAIT_MILLIS = 10_000;
    private static final Duration BACKGROUND_SLICE = Duration.ofSeconds(2);
    private static final Duration INSIGHT_DELAY = Duration.ofMinutes(5);

    /** More writes than this between two polls are an import, which the thread leaves the cores to. */
    private static final int BULK_WRITES = 50;

    private final Engine engine;
    private final Jobs jobs;
    private final ReentrantLock oneRound = new ReentrantLock(true);
    private final CountDownLatch closed = new CountDownLatch(1);
    private final AtomicInteger recentWrites = new AtomicInteger();
    private volatile @Nullable Thread thread;

    public Consolidation(Engine engine) {
        this.engine = engine;
        jobs = new Jobs(engine);
    }

    /** How many jobs wait. */
    public long backlog() {
        return engine.db().read(jobs::backlog);
    }

    /** Rebuilds now the merged facts, summaries and insights whose sources have changed. Call it outside a transaction. */
    public Consolidated rebuildSummaries() {
        return rebuildSummaries(jobs);
    }

    /** The same for some spaces only, so that one erasure does not wait for the whole vault's backlog. */
    public Consolidated rebuildSummaries(Set<Long> spaces) {
        return rebuildSummaries(new Jobs(engine, spaces));
    }

    /** Has the next rebuilding read the facts of what was kept of an erased memory, whose own facts went with it. */
    public void readAgain(Sql sql, MemoryRow row) {
        jobs.add(sql, Jobs.Kind.REWORDING, row.row(), row.space(), Duration.ZERO);
    }

    private Consolidated rebuildSummaries(Jobs queue) {
        engine.db().run(queue::dropOrphans);
        return alone(() -> new Round(engine, queue, Progress.NONE, () -> false)
                .run(EnumSet.of(Jobs.Kind.REWORDING, Jobs.Kind.SUMMARY, Jobs.Kind.INSIGHTS), true));
    }

    Consolidated runAll(Progress progress) {
        return alone(() -> new Round(engine, jobs, progress, () -> false).run(EnumSet.allOf(Jobs.Kind.class), true));
    }

    Consolidated runDue(Duration budget) {
        long start = System.nanoTime();
        return alone(() -> new Round(engine, jobs, Progress.NONE, () -> System.nanoTime() - start >= budget.toNanos())
                .run(EnumSet.allOf(Jobs.Kind.class), false));
    }

    @Override
    public void stored(Sql sql, MemoryRow row) {
        engine.knowledge().timelines().stored(sql, row);
        if (Derivation.isSource(sql, row)) {
            jobs.add(sql, Jobs.Kind.FACTS, row.row(), row.space(), Duration.ZERO);
            recentWrites.incrementAndGet();
        } else if (row.memory().kind().equals(Kinds.SUMMARY) && row.memory().tier() == Tier.SEMANTIC) {
            jobs.add(sql, Jobs.Kind.INSIGHTS, row.space(), row.space(), INSIGHT_DELAY);
        }
    }

    @Override
    public void changed(Sql sql, MemoryRow before, MemoryRow after) {
        engine.knowledge().timelines().changed(sql, before, after);
        if (Digests.stands(before) == Digests.stands(after)) {
            return;
        }
        if (Digests.stands(after) && Derivation.isSource(sql, after)) {
            jobs.add(sql, Jobs.Kind.FACTS, after.row(), after.space(), Duration.ZERO);
        }
        if (after.memory().kind().equals(Kinds.TURN) && after.memory().status() == Status.SUPERSEDED) {
            new Digests(engine).retireDerivedFrom(sql, after.row());
        }
        queueRebuild(sql, after);
    }

    @Override
    public void removing(Sql sql, MemoryRow row) {
        Rewording.removing(engine, sql, row)
                .forEach(turn -> jobs.add(sql, Jobs.Kind.REWORDING, turn, row.space(), Duration.ZERO));
        engine.knowledge().timelines().removing(sql, row);
        sql.update(
                "DELETE FROM job WHERE kind IN (?, ?) AND topic = ?", Jobs.Kind.FACTS, Jobs.Kind.REWORDING, row.row());
        queueRebuild(sql, row);
    }

    @Override
    public void opened() {
        if (engine.options().background() && engine.actor().role() != Actor.Role.AUDITOR) {
            Thread worker = new Thread(this::work, "memwarden-consolidation");
            worker.setDaemon(true);
            thread = worker;
            worker.start();
        }
    }

    /** Waits for the job in hand. The thread is never interrupted, since that would cost the process its file locks. */
    @Override
    public void close() {
        closed.countDown();
        Thread worker = thread;
        try {
            if (worker != null) {
                worker.join(CLOSE_WAIT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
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

    private Consolidated alone(Supplier<Consolidated> round) {
        engine.requireWriter();
        oneRound.lock();
        try {
            return round.get();
        } finally {
            oneRound.unlock();
        }
    }

    private void work() {
        try {
            while (!closed.await(POLL_MILLIS, TimeUnit.MILLISECONDS)) {
                if (recentWrites.getAndSet(0) < BULK_WRITES) {
                    runSlice();
                }
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void runSlice() {
        try {
            runDue(BACKGROUND_SLICE);
        } catch (RuntimeException e) {
            // The jobs stay queued, and the pipeline's health shows both the fault and the backlog.
            System.getLogger(Consolidation.class.getName())
                    .log(
                            System.Logger.Level.DEBUG,
                            "Consolidation paused: {0}",
                            e.getClass().getName());
        }
    }
}
