package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.knowledge.Derivation;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;

/** Reads a batch of turns for facts, and queues their summaries and their cooling. */
public final class FactStage implements Stage {
    private static final Duration SUMMARY_DELAY = Duration.ofMinutes(5);

    private final Database db;
    private final MemoryRows rows;
    private final Jobs jobs;
    private final Clock clock;
    private final Derivation derivation;
    private final SessionSummaries summaries;

    public FactStage(
            Database db, MemoryRows rows, Jobs jobs, Clock clock, Derivation derivation, SessionSummaries summaries) {
        this.db = db;
        this.rows = rows;
        this.jobs = jobs;
        this.clock = clock;
        this.derivation = derivation;
        this.summaries = summaries;
    }

    @Override
    public int run(Round round, List<Jobs.Job> taken) {
        Derivation.Batch batch = derivation.batch();
        List<Jobs.Job> understood = new ArrayList<>();
        Deque<Jobs.Job> unread = new ArrayDeque<>(taken);
        do {
            Jobs.Job job = unread.remove();
            round.attempt(() -> {
                db.read(sql -> rows.byRow(sql, job.topic()))
                        .filter(Digests::stands)
                        .ifPresent(batch::read);
                understood.add(job);
                return 1;
            });
        } while (!unread.isEmpty() && !round.stopped());
        int facts = batch.storeFacts();
        db.run(round.caller(), sql -> {
            batch.settle(sql);
            unread.forEach(job -> jobs.release(sql, job));
            for (Jobs.Job job : understood) {
                rows.byRow(sql, job.topic()).ifPresent(row -> scheduleLaterStages(sql, row));
                jobs.finish(sql, job);
            }
        });
        round.countRead(understood.size());
        return facts;
    }

    private void scheduleLaterStages(Sql sql, MemoryRow row) {
        if (row.memory().kind().equals(Kinds.TURN)) {
            Duration delay = row.memory().version() > 1 ? Duration.ZERO : SUMMARY_DELAY;
            jobs.add(sql, Jobs.Kind.SUMMARY, summaries.enrol(sql, row), row.space(), delay);
        }
        // Counted from the time of storing, so that a vault that was long closed cools in the same round.
        Duration age = Duration.between(row.memory().storedAt(), clock.instant());
        jobs.add(sql, Jobs.Kind.COOLING, row.space(), row.space(), Archiver.INTERVAL.minus(age));
    }
}
