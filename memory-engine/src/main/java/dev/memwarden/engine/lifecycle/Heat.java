package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Status;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.read.ServedListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/**
 * A memory starts with a tenth of its importance as heat, each use adds to that, and all of it halves with each
 * half-life. The clock starts when the memory is stored, so an imported old conversation is not cold.
 */
public final class Heat implements ServedListener {
    /** Below this a memory is archived. */
    static final double COLD = 0.05;

    private static final double A_USE = 0.5;
    private static final double MAX_IMPORTANCE = 10;

    private final StateChanges states;
    private final AuditChain audit;
    private final Clock clock;

    public Heat(StateChanges states, AuditChain audit, Clock clock) {
        this.states = states;
        this.audit = audit;
        this.clock = clock;
    }

    /** These rows were served to an agent. They warm up, and come back from the archive. */
    @Override
    public void served(Sql sql, List<Long> rows) {
        KeepPolicy policy = KeepPolicy.load(sql);
        for (long row : rows) {
            warm(sql, row, A_USE, 1, 0, policy);
            move(sql, row, Status.ARCHIVED, Status.ACTIVE);
        }
    }

    /** Back in service without counting as a use, and warm enough to stay. */
    boolean pageIn(Sql sql, long row) {
        boolean moved = move(sql, row, Status.ARCHIVED, Status.ACTIVE);
        if (moved) {
            warm(sql, row, A_USE, 0, 0, KeepPolicy.load(sql));
        }
        return moved;
    }

    /** Moves a memory into the archive or out of it. False if it is not {@code from}, or is pinned or held. */
    boolean move(Sql sql, long row, Status from, Status to) {
        String condition = to == Status.ARCHIVED ? " AND NOT pinned AND NOT held" : "";
        if (!sql.exists("SELECT 1 FROM memory WHERE row = ? AND status = ?" + condition, row, from)) {
            return false;
        }
        MemoryRow after = states.change(sql, row, state -> state.withLifecycle(to));
        audit.append(sql, to == Status.ARCHIVED ? "memory.archive" : "memory.page_in", after, Map.of());
        return true;
    }

    void feedback(Sql sql, long row, boolean helpful) {
        warm(sql, row, helpful ? A_USE : -A_USE, 0, helpful ? 1 : -1, KeepPolicy.load(sql));
    }

    double of(Sql sql, MemoryRow row, KeepPolicy policy) {
        return row.memory().importance()
                        / MAX_IMPORTANCE
                        * decay(row.memory().storedAt().toEpochMilli(), policy)
                + warmth(sql, row.row(), policy);
    }

    /** The part of its heat that comes from use. */
    double warmth(Sql sql, long row, KeepPolicy policy) {
        return sql.first(
                        "SELECT warmth, warmed_at FROM heat WHERE memory = ?",
                        found -> found.getDouble(1) * decay(found.getLong(2), policy),
                        row)
                .orElse(0.0);
    }

    /** The latest time of storing at which even the least important memory can be cold by now. */
    Instant coldBefore(KeepPolicy policy) {
        return clock.instant().minus(Duration.ofDays(policy.halfLifeDays()));
    }

    private void warm(Sql sql, long row, double amount, int uses, int feedback, KeepPolicy policy) {
        sql.update("""
                INSERT INTO heat (memory, warmth, warmed_at, uses, feedback) SELECT row, ?, ?, ?, ? FROM memory WHERE row = ?
                ON CONFLICT DO UPDATE SET warmth = excluded.warmth, warmed_at = excluded.warmed_at,
                    uses = uses + excluded.uses, feedback = feedback + excluded.feedback""", Math.max(0, warmth(sql, row, policy) + amount), clock.millis(), uses, feedback, row);
    }

    private double decay(long sinceMillis, KeepPolicy policy) {
        double elapsed = Math.max(0, clock.millis() - sinceMillis);
        return Math.pow(0.5, elapsed / Duration.ofDays(policy.halfLifeDays()).toMillis());
    }
}
