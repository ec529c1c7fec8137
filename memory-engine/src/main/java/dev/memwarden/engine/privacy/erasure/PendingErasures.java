package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.ledger.CaseCipher;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.util.Collection;
import java.util.List;

/** The erasures that have begun and are not yet verified. Their memories are hidden, and nothing brings them back. */
public final class PendingErasures {
    private final Database db;
    private final StateChanges states;
    private final CaseCipher cipher;

    public PendingErasures(Database db, StateChanges states, CaseCipher cipher) {
        this.db = db;
        this.states = states;
        this.cipher = cipher;
    }

    /** Oldest first. */
    List<Pending> all() {
        return db.read(sql -> sql.list(
                "SELECT pending FROM erasure WHERE pending IS NOT NULL ORDER BY started_at",
                row -> cipher.open(row.getBytes(1), Pending.class)));
    }

    static long count(Sql sql) {
        return sql.number("SELECT count(*) FROM erasure WHERE pending IS NOT NULL");
    }

    /** Hides its memories and starts its suppression. A report that is there from before a restore is kept. */
    void add(Sql sql, Pending pending, String report) {
        hide(sql, pending.entry().memories());
        SuppressionList.apply(sql, pending.entry());
        sql.update("""
                INSERT INTO erasure (id, started_at, report, blocked, pending) VALUES (?, ?, ?, 0, ?)
                ON CONFLICT (id) DO UPDATE SET blocked = 0, pending = coalesce(pending, excluded.pending)""", pending.id(), pending.entry().at(), report, cipher.seal(pending));
    }

    /** A hold that came back with a restored database was released before the erasure, or it could not have run. */
    void hide(Sql sql, Collection<String> memoryIds) {
        for (long row : sql.numbers("SELECT row FROM memory WHERE NOT erasing AND id IN " + Sql.LIST, memoryIds)) {
            states.change(sql, row, state -> state.withHeld(false));
            states.markErasing(sql, row);
        }
    }
}
