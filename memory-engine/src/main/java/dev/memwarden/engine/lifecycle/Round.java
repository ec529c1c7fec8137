package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Database;
import java.time.Duration;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import java.util.function.IntSupplier;

/** One pass through the queue. A job that throws is counted and left for later, and holds up no other. */
public final class Round {
    private static final int TURNS_A_BATCH = 50;

    /** Faults of the vault itself, after which no other job would fare better. */
    private static final Set<VaultException.Reason> FATAL = EnumSet.of(
            VaultException.Reason.CANCELLED,
            VaultException.Reason.DAMAGED,
            VaultException.Reason.OFFLINE,
            VaultException.Reason.STORAGE,
            VaultException.Reason.BUSY,
            VaultException.Reason.WRONG_SECRET);

    private final Caller.Checked caller;
    private final Database db;
    private final Jobs jobs;
    private final Function<Jobs.Kind, Stage> stages;
    private final Progress progress;
    private final BooleanSupplier mustStop;
    private final Map<Jobs.Kind, Integer> made = new EnumMap<>(Jobs.Kind.class);
    private int read;
    private int failed;

    Round(
            Caller.Checked caller,
            Database db,
            Jobs jobs,
            Function<Jobs.Kind, Stage> stages,
            Progress progress,
            BooleanSupplier mustStop) {
        this.caller = caller;
        this.db = db;
        this.jobs = jobs;
        this.stages = stages;
        this.progress = progress;
        this.mustStop = mustStop;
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
                made.merge(kind, attempt(() -> stages.apply(kind).run(this, taken)), Integer::sum);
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
                db.read(jobs::backlog));
    }

    Caller.Checked caller() {
        return caller;
    }

    void countRead(int turns) {
        read += turns;
    }

    void finish(Jobs.Job job) {
        db.run(sql -> jobs.finish(sql, job));
    }

    /** Queues the job again for later, unless its user has no memory left. */
    void repeat(Jobs.Job job, Duration delay) {
        db.run(sql -> {
            jobs.remove(sql, job.kind(), job.topic());
            if (sql.exists("SELECT 1 FROM memory WHERE space = ?", job.space())) {
                jobs.add(sql, job.kind(), job.topic(), job.space(), delay);
            }
        });
    }

    int attempt(IntSupplier work) {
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

    boolean stopped() {
        return mustStop.getAsBoolean();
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
