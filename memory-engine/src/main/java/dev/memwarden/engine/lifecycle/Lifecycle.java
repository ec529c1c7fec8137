package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Duration;
import java.util.Collection;
import java.util.Map;
import java.util.function.BiPredicate;

/** Consolidation, heat and the archive. A host's key works on its own user's memory only. Nothing here deletes. */
public final class Lifecycle {
    private final Engine engine;

    public Lifecycle(Engine engine) {
        this.engine = engine;
    }

    /** Does all waiting work now, whether it is due or not. Cancelling keeps what was done. */
    public Consolidated consolidate(Progress progress) {
        return engine.knowledge().consolidation().runAll(progress);
    }

    /** Does what is due, and starts nothing new once the time is up: for a short-lived process such as a hook. */
    public Consolidated consolidateFor(Duration budget) {
        return engine.knowledge().consolidation().runDue(budget);
    }

    /** How many jobs wait. */
    public long backlog() {
        return engine.knowledge().consolidation().backlog();
    }

    /** A memory's heat now. It is archived below 0.05, unless it is pinned or held. */
    public double heat(String memoryId) {
        return engine.db()
                .read(sql -> engine.knowledge().heat().of(sql, reachable(sql, memoryId), KeepPolicy.load(sql)));
    }

    /** Says whether a memory that was served helped. That warms or cools it, and the learned policy trains on it. */
    public void feedback(Collection<String> memoryIds, boolean helpful) {
        engine.requireWriter();
        engine.db()
                .run(sql -> memoryIds.forEach(id -> engine.knowledge()
                        .heat()
                        .feedback(sql, reachable(sql, id).row(), helpful)));
    }

    /** Archives those that are active and neither pinned nor held, and returns how many. */
    public int archive(Collection<String> memoryIds) {
        return change(memoryIds, (sql, row) -> Archiver.of(engine).move(sql, row, Status.ACTIVE, Status.ARCHIVED));
    }

    /** Brings back those that are archived, and returns how many. Serving an archived memory does so too. */
    public int pageIn(Collection<String> memoryIds) {
        return change(memoryIds, engine.knowledge().heat()::pageIn);
    }

    /** Archives the turns that the policy values least until that share of a user's is active; returns how many. */
    public int trim(Scope scope, double activeShare) {
        engine.requireWriter();
        engine.requireReach(scope);
        KeepPolicy.requireShare(activeShare);
        return Archiver.of(engine).trim(engine.seals().space(scope, Audience.USER), activeShare);
    }

    public KeepPolicy policy() {
        return engine.db().read(KeepPolicy::load);
    }

    /** It applies from the next consolidation on. */
    public void setPolicy(KeepPolicy policy) {
        engine.requireOfficer();
        engine.db().run(sql -> {
            policy.save(sql);
            sql.update(
                    "UPDATE job SET due_at = ? WHERE kind = ?", engine.clock().millis(), Jobs.Kind.COOLING);
            engine.audit()
                    .append(
                            sql,
                            "lifecycle.policy",
                            "",
                            Map.of(
                                    "learned",
                                    policy.learned(),
                                    "half_life_days",
                                    policy.halfLifeDays(),
                                    "active_share",
                                    policy.activeShare()));
        });
    }

    private int change(Collection<String> memoryIds, BiPredicate<Sql, Long> change) {
        engine.requireWriter();
        return engine.db()
                .write(sql -> memoryIds.stream()
                        .mapToInt(id -> change.test(sql, reachable(sql, id).row()) ? 1 : 0)
                        .sum());
    }

    /** To a host, another user's memory and a withheld one do not exist. */
    private MemoryRow reachable(Sql sql, String memoryId) {
        MemoryRow row = engine.rows().require(sql, memoryId);
        Scope bound = engine.actor().scope();
        if (bound != null
                && (row.withheld()
                        || row.memory().audience() != Audience.USER
                        || !engine.actor().reaches(row.memory().scope().withAgent(bound.agent())))) {
            throw MemoryRows.notFound();
        }
        return row;
    }
}
