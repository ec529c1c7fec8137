package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.knowledge.Derivation;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.IntSupplier;

/** One pass through the queue. A job that throws is counted and left for later, and holds up no other. */
final class Round {
    private static final int TURNS_A_BATCH = 50;
    private static final Duration SUMMARY_DELAY = Duration.ofMinutes(5);
    private static final Duration COOLING_INTERVAL = Duration.ofDays(1);

    /** Faults of the vault itself, after which no other job would fare better. */
    private static final Set<VaultException.Reason> FATAL = EnumSet.of(
            VaultException.Reason.CANCELLED,
            VaultException.Reason.DAMAGED,
            VaultException.Reason.OFFLINE,
            VaultException.Reason.STORAGE,
            VaultException.Reason.BUSY,
            VaultException.Reason.WRONG_SECRET);

    private final Engine engine;
    private final Jobs jobs;
    private final Progress progress;
    private final BooleanSupplier timeIsUp;
    private final Map<Jobs.Kind, Integer> made = new EnumMap<>(Jobs.Kind.class);
    private int read;
    private int failed;

    Round(Engine engine, Jobs jobs, Progress progress, BooleanSupplier timeIsUp) {
        this.engine = engine;
        this.progress = progress;
        this.timeIsUp = timeIsUp;
        this.jobs = jobs;
    }

    /** With {@code early}, it does not wait for a session to go on, or for another process's lease to run out. */
    Consolidated run(Set<Jobs.Kind> kinds, boolean early) {
        for (Jobs.Kind kind : kinds) {
            long after = Long.MIN_VALUE;
            long done = 0;
            while (!stopped()) {
                progress.throwIfCancelled();
                List<Jobs.Job> taken = jobs.take(
                        kind,
                        early && kind != Jobs.Kind.COOLING,
                        after,
                        kind == Jobs.Kind.FACTS || kind == Jobs.Kind.REWORDING ? TURNS_A_BATCH : 1);
                if (taken.isEmpty()) {
                    break;
                }
                made.merge(kind, attempt(() -> work(taken)), Integer::sum);
                after = taken.get(taken.size() - 1).topic();
                done += taken.size();
                progress.report(step(kind), done, -1);
            }
        }
        return new Consolidated(
                read,
                made(Jobs.Kind.FACTS) + made(Jobs.Kind.REWORDING),
                made(Jobs.Kind.SUMMARY),
                made(Jobs.Kind.INSIGHTS),
                made(Jobs.Kind.COOLING),
                failed,
                engine.db().read(jobs::backlog));
    }

    private int work(List<Jobs.Job> taken) {
        Jobs.Job job = taken.get(0);
        return switch (job.kind()) {
            case FACTS, REWORDING -> deriveFacts(taken);
            case SUMMARY -> finished(job, new SessionSummaries(engine).refresh(job.topic()));
            case INSIGHTS -> finished(job, new Insights(engine).refresh(job.space()));
            case COOLING -> cool(job);
        };
    }

    private int deriveFacts(List<Jobs.Job> taken) {
        Derivation derivation = new Derivation(engine);
        List<Jobs.Job> understood = new ArrayList<>();
        Deque<Jobs.Job> unread = new ArrayDeque<>(taken);
        do {
            Jobs.Job job = unread.remove();
            attempt(() -> {
                engine.db()
                        .read(sql -> engine.rows().byRow(sql, job.topic()))
                        .filter(Digests::stands)
                        .ifPresent(derivation::read);
                understood.add(job);
                return 1;
            });
        } while (!unread.isEmpty() && !stopped());
        int facts = derivation.storeFacts();
        engine.db().run(sql -> {
            derivation.settle(sql);
            unread.forEach(job -> jobs.release(sql, job));
            for (Jobs.Job job : understood) {
                engine.rows().byRow(sql, job.topic()).ifPresent(row -> scheduleLaterStages(sql, row));
                jobs.finish(sql, job);
            }
        });
        read += understood.size();
        return facts;
    }

    private void scheduleLaterStages(Sql sql, MemoryRow row) {
        if (row.memory().kind().equals(Kinds.TURN)) {
            Duration delay = row.memory().version() > 1 ? Duration.ZERO : SUMMARY_DELAY;
            jobs.add(sql, Jobs.Kind.SUMMARY, new SessionSummaries(engine).enrol(sql, row), row.space(), delay);
        }
        // Counted from the time of storing, so that a vault that was long closed cools in the same round.
        Duration age = Duration.between(row.memory().storedAt(), engine.clock().instant());
        jobs.add(sql, Jobs.Kind.COOLING, row.space(), row.space(), COOLING_INTERVAL.minus(age));
    }

    private int cool(Jobs.Job job) {
        int archived = Archiver.of(engine).cool(job.space());
        engine.db().run(sql -> {
            sql.update("DELETE FROM job WHERE kind = ? AND topic = ?", job.kind(), job.topic());
            if (sql.exists("SELECT 1 FROM memory WHERE space = ?", job.space())) {
                jobs.add(sql, job.kind(), job.topic(), job.space(), COOLING_INTERVAL);
            }
        });
        return archived;
    }

    private int finished(Jobs.Job job, int count) {
        engine.db().run(sql -> jobs.finish(sql, job));
        return count;
    }

    private int attempt(IntSupplier work) {
        try {
            return work.getAsInt();
        } catch (RuntimeException e) {
            if (e instanceof VaultException fault && FATAL.contains(fault.reason())) {
                throw e;
            }
            // A host's model may quote the turn in its exception, so only the type is logged.
            System.getLogger(Round.class.getName())
                    .log(
                            System.Logger.Level.WARNING,
                            "A consolidation job failed with {0}, and will be tried again.",
                            e.getClass().getName());
            failed++;
            return 0;
        }
    }

    private boolean stopped() {
        return engine.closing() || timeIsUp.getAsBoolean();
    }

    private int made(Jobs.Kind kind) {
        return made.getOrDefault(kind, 0);
    }

    private static String step(Jobs.Kind kind) {
        return switch (kind) {
            case FACTS, REWORDING -> "Reading turns for facts";
            case SUMMARY -> "Summarising sessions";
            case INSIGHTS -> "Looking for recurring themes";
            case COOLING -> "Archiving cold memories";
        };
    }
}
