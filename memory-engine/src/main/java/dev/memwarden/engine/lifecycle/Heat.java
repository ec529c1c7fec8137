package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Status;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;

/**
 * A memory starts with a tenth of its importance as heat, each use adds to that, and all of it halves with each
 * half-life. The clock starts when the memory is stored, so an imported old conversation is not cold.
 */
public final class Heat {
    /** Below this a memory is archived. */
    static final double COLD = 0.05;

    private static final double A_USE = 0.5;
    private static final double MAX_IMPORTANCE = 10;

    private final Engine engine;

    public Heat(Engine engine) {
        this.engine = engine;
    }

    /** These rows were served to an agent. They warm up, and come back from the archive. */
    public void used(Sql sql, Collection<Long> rows) {
        KeepPolicy policy = KeepPolicy.load(sql);
        for (long row : rows) {
            warm(sql, row, A_USE, 1, 0, policy);
            Archiver.of(engine).move(sql, row, Status.ARCHIVED, Status.ACTIVE);
        }
    }

    /** Back in service without counting as a use, and warm enough to stay. */
    boolean pageIn(Sql sql, long row) {
        boolean moved = Archiver.of(engine).move(sql, row, Status.ARCHIVED, Status.ACTIVE);
        if (moved) {
            warm(sql, row, A_USE, 0, 0, KeepPolicy.load(sql));
        }
        return moved;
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
        return engine.clock().instant().minus(Duration.ofDays(policy.halfLifeDays()));
    }

    private void warm(Sql sql, long row, double amount, int uses, int feedback, KeepPolicy policy) {
        sql.update(
                """
                INSERT INTO heat (memory, warmth, warmed_at, uses, feedback) SELECT row, ?, ?, ?, ? FROM memory WHERE row = ?
                ON CONFLICT DO UPDATE SET warmth = excluded.warmth, warmed_at = excluded.warmed_at,
                    uses = uses + excluded.uses, feedback = feedback + excluded.feedback""",
                Math.max(0, warmth(sql, row, policy) + amount),
                engine.clock().millis(),
                uses,
                feedback,
                row);
    }

    private double decay(long sinceMillis, KeepPolicy policy) {
        double elapsed = Math.max(0, engine.clock().millis() - sinceMillis);
        return Math.pow(0.5, elapsed / Duration.ofDays(policy.halfLifeDays()).toMillis());
    }
}
