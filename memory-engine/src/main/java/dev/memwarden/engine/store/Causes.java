package dev.memwarden.engine.store;

import dev.memwarden.engine.Memory;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * Why a memory is restricted or held: a row for each cause, from which its two flags are computed. So each cause can be
 * lifted alone. A cause is the id of a hold or a restriction, or one of the constants here, which both restrict.
 */
public final class Causes {
    /** An officer restricted this one memory. */
    public static final String OFFICER = "officer";

    /** It is past its retention, but could not be removed. */
    public static final String RETENTION = "retention";

    private static final String IN_FORCE =
            " FROM cause LEFT JOIN measure ON measure.id = cause WHERE NOT lifted AND released_at IS NULL";

    private final StateChanges states;

    public Causes(StateChanges states) {
        this.states = states;
    }

    public void add(Sql sql, Collection<Long> rows, String cause) {
        sql.update(
                "INSERT INTO cause SELECT id, ?, 0 FROM memory WHERE row IN " + Sql.LIST
                        + " ON CONFLICT DO UPDATE SET lifted = 0 WHERE lifted",
                cause,
                rows);
        recompute(sql, rows);
    }

    public void lift(Sql sql, Collection<Long> rows, String cause) {
        sql.update(
                "UPDATE cause SET lifted = 1 WHERE cause = ? AND memory IN (SELECT id FROM memory WHERE row IN "
                        + Sql.LIST + ")",
                cause,
                rows);
        recompute(sql, rows);
    }

    /** Gives a new version or a redacted copy the causes of the memory whose place it takes, which may be gone. */
    public void inherit(Sql sql, Memory from, MemoryRow row) {
        int known = sql.update(
                "INSERT OR IGNORE INTO cause SELECT ?, cause, lifted FROM cause WHERE memory = ?", row.id(), from.id());
        if (known > 0) {
            recompute(sql, List.of(row.row()));
        } else if (from.state().restricted()) {
            add(sql, List.of(row.row()), OFFICER);
        }
    }

    /** The memories that have this cause, even if it is a measure that has been released. */
    public Set<Long> rowsWith(Sql sql, String cause) {
        return new TreeSet<>(sql.numbers(
                "SELECT row FROM cause JOIN memory ON id = memory WHERE cause = ? AND NOT lifted AND NOT erasing",
                cause));
    }

    public boolean has(Sql sql, MemoryRow row, String cause) {
        return sql.exists("SELECT 1" + IN_FORCE + " AND memory = ? AND cause = ?", row.id(), cause);
    }

    /** Those of the rows that a hold or a listed restriction covers. */
    public Set<Long> underMeasure(Sql sql, Collection<Long> rows) {
        return new TreeSet<>(sql.numbers(
                "SELECT row FROM memory m WHERE row IN " + Sql.LIST + " AND (held OR restricted AND EXISTS (SELECT 1"
                        + IN_FORCE + " AND memory = m.id AND measure.kind IS NOT NULL))",
                rows));
    }

    /** Sets the flags of these memories to what their causes say. */
    public void recompute(Sql sql, Collection<Long> rows) {
        for (long row : sql.numbers("SELECT row FROM memory WHERE NOT erasing AND row IN " + Sql.LIST, rows)) {
            List<Boolean> holds = sql.list(
                    "SELECT kind IS 'hold'" + IN_FORCE + " AND memory = (SELECT id FROM memory WHERE row = ?)",
                    found -> found.getBoolean(1),
                    row);
            states.change(
                    sql, row, state -> state.withHeld(holds.contains(true)).withRestricted(holds.contains(false)));
        }
    }
}
