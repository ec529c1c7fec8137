package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.util.List;

/** A fact that several turns state is worded by the first. When that turn is removed the fact goes too, and the other turns are read again. */
public final class Rewording {
    private static final String RESTATEMENTS = """
            FROM claim WHERE wording IS NOT NULL AND (space, subject_key, relation, slot, value) =
                (SELECT space, subject_key, relation, slot, value FROM triple WHERE memory = ?)""";

    private final MemoryRows rows;
    private final Lineage lineage;
    private final StateChanges states;

    public Rewording(MemoryRows rows, Lineage lineage, StateChanges states) {
        this.rows = rows;
        this.lineage = lineage;
        this.states = states;
    }

    /** Call it before the row's claims go. Returns the turns that are to be read again. */
    public List<Long> removing(Sql sql, MemoryRow row) {
        for (long fact :
                sql.numbers("SELECT fact FROM claim WHERE turn = ? AND fact <> turn AND wording IS NULL", row.row())) {
            sql.onceBeforeCommit(List.of(Rewording.class, fact), () -> removeIfUnworded(sql, fact));
        }
        if (!row.memory().kind().equals(Kinds.FACT)) {
            return List.of();
        }
        // A fact that was itself withheld or erased must not come back in other words.
        boolean wanted = !row.erasing()
                && !row.state().quarantined()
                && !row.state().restricted()
                && row.state().lifecycle() != Status.DELETED;
        List<Long> turns = wanted ? sql.numbers("SELECT turn " + RESTATEMENTS, row.row()) : List.of();
        if (wanted) {
            sql.update(
                    "INSERT OR IGNORE INTO reread (turn, wording) SELECT turn, wording " + RESTATEMENTS
                            + " AND wording <> ''",
                    row.row());
        }
        sql.update("DELETE " + RESTATEMENTS, row.row());
        return turns;
    }

    private void removeIfUnworded(Sql sql, long fact) {
        if (!sql.exists("SELECT 1 FROM claim WHERE fact = ? AND wording IS NULL", fact)
                && sql.exists("SELECT 1 FROM claim WHERE fact = ?", fact)) {
            List<MemoryRow> going = rows.byRows(sql, lineage.withDependents(sql, List.of(fact)));
            if (going.stream().noneMatch(row -> row.state().held())) {
                states.remove(sql, going.stream().map(MemoryRow::row).toList());
            }
        }
    }
}
