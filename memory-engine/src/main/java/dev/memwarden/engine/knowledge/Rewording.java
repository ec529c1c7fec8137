package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.List;

/** A merged fact has its first turn's words. They go with that turn, and the restatements are read again. */
public final class Rewording {
    private static final String RESTATEMENTS = """
            FROM claim WHERE wording IS NOT NULL AND (space, subject_key, relation, slot, value) =
                (SELECT space, subject_key, relation, slot, value FROM triple WHERE memory = ?)""";

    private Rewording() {}

    /** Call it before the row's claims go. Returns the turns that are to be read again. */
    public static List<Long> removing(Engine engine, Sql sql, MemoryRow row) {
        for (long fact :
                sql.numbers("SELECT fact FROM claim WHERE turn = ? AND fact <> turn AND wording IS NULL", row.row())) {
            sql.onceBeforeCommit(List.of(Rewording.class, fact), () -> removeIfUnworded(engine, sql, fact));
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
            sql.update("INSERT OR IGNORE INTO reread (turn, wording) SELECT turn, wording " + RESTATEMENTS, row.row());
        }
        sql.update("DELETE " + RESTATEMENTS, row.row());
        return turns;
    }

    private static void removeIfUnworded(Engine engine, Sql sql, long fact) {
        if (!sql.exists("SELECT 1 FROM claim WHERE fact = ? AND wording IS NULL", fact)
                && sql.exists("SELECT 1 FROM claim WHERE fact = ?", fact)) {
            List<MemoryRow> going = engine.rows().byRows(sql, engine.lineage().withDependents(sql, List.of(fact)));
            if (going.stream().noneMatch(row -> row.state().held())) {
                engine.states().remove(sql, going.stream().map(MemoryRow::row).toList());
            }
        }
    }
}
