package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.personal.subject.Fields;
import dev.memwarden.engine.personal.subject.Mention;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Writes erasures to the ledger, removes their memories, and cuts their subjects out of all other text. */
public final class Removal {
    /** How many memories went, and the spaces that they were in. */
    record Removed(long memories, Set<Long> spaces) {}

    private final Database db;
    private final StateChanges states;
    private final PendingErasures unfinished;
    private final LateWrites lateWrites;
    private final Ledger ledger;
    private final Cases cases;
    private final Sweep sweep;
    private final Indexer indexer;

    public Removal(
            Database db,
            StateChanges states,
            PendingErasures unfinished,
            LateWrites lateWrites,
            Ledger ledger,
            Cases cases,
            Sweep sweep,
            Indexer indexer) {
        this.db = db;
        this.states = states;
        this.unfinished = unfinished;
        this.lateWrites = lateWrites;
        this.ledger = ledger;
        this.cases = cases;
        this.sweep = sweep;
        this.indexer = indexer;
    }

    /** The erasures with what was written since their search. */
    List<Pending> widen(Caller.Officer officer, List<Pending> erasures) {
        return db.write(
                officer,
                sql -> erasures.stream()
                        .map(pending -> lateWrites.addedTo(sql, pending))
                        .toList());
    }

    void writeLedger(Caller.Officer officer, List<Pending> erasures) {
        db.run(officer, sql -> erasures.forEach(pending -> ledger.append(sql, pending.entry())));
    }

    Removed remove(Caller.Officer officer, List<Pending> erasures) {
        return db.write(officer, sql -> {
            Set<Long> spaces = new HashSet<>();
            long removed = 0;
            for (Pending pending : erasures) {
                Set<String> ids = new LinkedHashSet<>(pending.entry().memories());
                if (!pending.subject().all().isEmpty()) {
                    if (pending.certifies()) {
                        cases.keep(sql, pending.id(), pending.subject());
                    } else {
                        lateWrites.storedSinceSearch(pending).forEach(memory -> ids.add(memory.id()));
                    }
                    sweep.run(sql, pending);
                }
                for (long row : sql.numbers(
                        "SELECT row FROM memory WHERE id IN " + Sql.LIST,
                        pending.entry().untitled())) {
                    indexer.storeKeywords(sql, states.overwriteField(sql, row, Fields.TITLE, Mention.REDACTED));
                }
                unfinished.hide(sql, ids);
                spaces.addAll(sql.numbers("SELECT DISTINCT space FROM memory WHERE id IN " + Sql.LIST, ids));
                removed += states.remove(sql, sql.numbers("SELECT row FROM memory WHERE id IN " + Sql.LIST, ids));
            }
            return new Removed(removed, spaces);
        });
    }
}
