package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.time.Duration;
import java.util.Collection;
import java.util.function.BiPredicate;

/**
 * Consolidation, heat and the archive. A host's key works on its own user's memory only. Nothing here deletes.
 *
 * <pre>{@code
 * vault.lifecycle().feedback(List.of(memory.id()), true);
 * vault.lifecycle().consolidateFor(Duration.ofMillis(500));
 * }</pre>
 */
public final class Lifecycle {
    private final Caller caller;
    private final Database db;
    private final MemoryRows rows;
    private final AgentView view;
    private final Heat heat;
    private final Archiver archiver;
    private final Consolidation consolidation;

    public Lifecycle(
            Caller caller,
            Database db,
            MemoryRows rows,
            AgentView view,
            Heat heat,
            Archiver archiver,
            Consolidation consolidation) {
        this.caller = caller;
        this.db = db;
        this.rows = rows;
        this.view = view;
        this.heat = heat;
        this.archiver = archiver;
        this.consolidation = consolidation;
    }

    /** Does all waiting work now, whether it is due or not. Cancelling keeps what was done. */
    public Consolidated consolidate(Progress progress) {
        return consolidation.runAll(caller.writer(), progress);
    }

    /**
     * Does what is due, and starts nothing new once the time is up: for a short-lived process such as a hook. A job that
     * fails is counted, and stays in the queue.
     *
     * @throws VaultException {@code NOT_ALLOWED} for an auditor; {@code STORAGE}, {@code BUSY} or {@code OFFLINE} if the
     *     vault takes no writes
     */
    public Consolidated consolidateFor(Duration budget) {
        return consolidation.runDue(caller.writer(), budget);
    }

    /** How many jobs wait. */
    public long backlog() {
        return consolidation.backlog(caller.actor());
    }

    /** A memory's heat now. It is archived below 0.05, unless it is pinned or held. */
    public double heat(String memoryId) {
        return db.read(sql -> heat.of(sql, reachable(sql, memoryId), KeepPolicy.load(sql)));
    }

    /**
     * Says whether memories that were served helped. That warms or cools them, and the learned policy trains on it.
     *
     * @throws VaultException {@code NOT_FOUND} if an id is not that of a memory which the key may see, and then nothing is
     *     recorded; {@code NOT_ALLOWED} for an auditor
     */
    public void feedback(Collection<String> memoryIds, boolean helpful) {
        db.run(
                caller.writer(),
                sql -> memoryIds.forEach(
                        id -> heat.feedback(sql, reachable(sql, id).row(), helpful)));
    }

    /** Archives those that are active and neither pinned nor held, and returns how many. */
    public int archive(Collection<String> memoryIds) {
        return change(memoryIds, (sql, row) -> heat.move(sql, row, Status.ACTIVE, Status.ARCHIVED));
    }

    /** Brings back those that are archived, and returns how many. Serving an archived memory does so too. */
    public int pageIn(Collection<String> memoryIds) {
        return change(memoryIds, heat::pageIn);
    }

    /** Archives the turns that the policy values least until that share of a user's is active; returns how many. */
    public int trim(Scope scope, double activeShare) {
        Caller.Agent agent = caller.writingAgent(scope);
        view.expire(agent);
        KeepPolicy.requireShare(activeShare);
        return archiver.trim(agent, view.space(agent), activeShare);
    }

    public KeepPolicy policy() {
        return db.read(KeepPolicy::load);
    }

    /** It applies from the next consolidation on. */
    public void setPolicy(KeepPolicy policy) {
        archiver.setPolicy(caller.officer(), policy);
    }

    private int change(Collection<String> memoryIds, BiPredicate<Sql, Long> change) {
        return db.write(
                caller.writer(),
                sql -> memoryIds.stream()
                        .mapToInt(id -> change.test(sql, reachable(sql, id).row()) ? 1 : 0)
                        .sum());
    }

    /** To a host, another user's memory and a withheld one do not exist. */
    private MemoryRow reachable(Sql sql, String memoryId) {
        MemoryRow row = rows.require(sql, memoryId);
        Scope bound = caller.actor().scope();
        if (bound != null) {
            Scope owner = row.memory().scope().withAgent(bound.agent());
            if (row.memory().audience() != Audience.USER
                    || !caller.actor().reaches(owner)
                    || !view.sees(sql, caller.agent(owner), row)) {
                throw MemoryRows.notFound();
            }
        }
        return row;
    }
}
