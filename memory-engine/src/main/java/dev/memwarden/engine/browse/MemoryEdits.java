package dev.memwarden.engine.browse;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** An officer's changes to memory. Each needs a reason and is audited; those on several memories change all or none. */
public final class MemoryEdits {
    private final Caller caller;
    private final Database db;
    private final MemoryRows rows;
    private final StateChanges states;
    private final AuditChain audit;
    private final OfficerWrites writes;

    public MemoryEdits(
            Caller caller, Database db, MemoryRows rows, StateChanges states, AuditChain audit, OfficerWrites writes) {
        this.caller = caller;
        this.db = db;
        this.rows = rows;
        this.states = states;
        this.audit = audit;
        this.writes = writes;
    }

    /** Stores a memory as the officer's own. Its audience may be a whole tenant or app. */
    public WriteResult add(Draft draft, String reason) {
        caller.officer();
        return writes.add(draft, reason);
    }

    /** Stores the next version. It keeps the sources of the old one, so that an erasure of those still finds it. */
    public WriteResult correct(String id, String text, String reason) {
        caller.officer();
        return writes.correct(id, text, reason);
    }

    /** A pinned memory is never archived. Returns how many changed. */
    public int pin(Collection<String> ids, boolean pinned, String reason) {
        return change(ids, pinned ? "memory.pin" : "memory.unpin", reason, row -> {
            MemoryState state = row.state().withPinned(pinned);
            return pinned && state.lifecycle() == Status.ARCHIVED ? state.withLifecycle(Status.ACTIVE) : state;
        });
    }

    /**
     * A restricted memory, and what was derived from it, is kept but served to no one. Taking that back lifts only what
     * was restricted here, and no listed restriction. Returns how many changed.
     */
    public int restrict(Collection<String> ids, boolean restricted, String reason) {
        Caller.Officer officer = caller.officer();
        String note = AuditChain.requireReason(reason);
        Causes causes = new Causes(states);
        return db.write(officer, sql -> {
            int changed = 0;
            for (String id : ids) {
                MemoryRow row = rows.require(sql, id);
                if (restricted == causes.has(sql, row, Causes.OFFICER)) {
                    if (!restricted && row.state().restricted()) {
                        throw new VaultException(
                                VaultException.Reason.NOT_ALLOWED,
                                "A restriction in force or a retention rule covers this memory. Release or remove that.");
                    }
                    continue;
                }
                if (restricted) {
                    causes.add(sql, List.of(row.row()), Causes.OFFICER);
                } else {
                    causes.lift(sql, List.of(row.row()), Causes.OFFICER);
                }
                audit(sql, restricted ? "memory.restrict" : "memory.unrestrict", row, note);
                changed++;
            }
            return changed;
        });
    }

    /** Stops serving the memories but keeps them as history; only an erasure removes them. Returns how many changed. */
    public int delete(Collection<String> ids, String reason) {
        return change(ids, "memory.delete", reason, row -> {
            StateChanges.requireNotHeld(row);
            return row.state().withLifecycle(Status.DELETED);
        });
    }

    /** Undoes a delete. Returns how many changed. */
    public int undelete(Collection<String> ids, String reason) {
        return change(ids, "memory.undelete", reason, row -> {
            if (row.state().lifecycle() != Status.DELETED) {
                return row.state();
            }
            boolean replaced = db.read(sql -> rows.hasLiveSuccessor(sql, row.memory()));
            return row.state().withLifecycle(replaced ? Status.SUPERSEDED : Status.ACTIVE);
        });
    }

    private int change(Collection<String> ids, String action, String reason, Function<MemoryRow, MemoryState> change) {
        Caller.Officer officer = caller.officer();
        String note = AuditChain.requireReason(reason);
        return db.write(officer, sql -> {
            int changed = 0;
            for (String id : ids) {
                MemoryRow row = rows.require(sql, id);
                MemoryState wanted = change.apply(row);
                if (!wanted.equals(row.state())) {
                    audit(sql, action, states.change(sql, row.row(), state -> wanted), note);
                    changed++;
                }
            }
            return changed;
        });
    }

    private void audit(Sql sql, String action, MemoryRow row, String note) {
        audit.note(sql, audit.append(sql, action, row, Map.of()), note);
    }
}
