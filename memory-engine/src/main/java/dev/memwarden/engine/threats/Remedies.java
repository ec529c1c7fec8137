package dev.memwarden.engine.threats;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import java.time.Instant;
import java.util.Collection;
import java.util.List;

/** Undoes poisoning in one step, and undoes that in turn. Nothing is deleted either way. */
public final class Remedies {

    private final Caller caller;
    private final Database db;
    private final SourceRegistry sources;
    private final Undoing undoing;
    private final Consolidation consolidation;

    public Remedies(Caller caller, Database db, SourceRegistry sources, Undoing undoing, Consolidation consolidation) {
        this.caller = caller;
        this.db = db;
        this.sources = sources;
        this.undoing = undoing;
        this.consolidation = consolidation;
    }

    /** The ids of what a source has written since then, going by when it was said or, failing that, stored. */
    public List<String> writtenBy(String source, Instant since) {
        caller.inspector();
        return db.read(sql -> {
            if (sources.get(sql, source).isEmpty()) {
                throw new VaultException(VaultException.Reason.NOT_FOUND, "There is no source with that id.");
            }
            return sql.list(
                    "SELECT id FROM memory WHERE source = ? AND coalesce(created_at, stored_at) >= ? AND NOT erasing ORDER BY row",
                    row -> row.getString(1),
                    source,
                    since);
        });
    }

    /** What {@link #undo} would do, found by doing it in a transaction that is rolled back. */
    public Remedy.Effect preview(Collection<String> memoryIds) {
        caller.inspector();
        Undoing.Plan plan = db.read(sql -> undoing.plan(sql, memoryIds));
        return db.rehearse(sql -> undoing.carryOut(sql, Ids.random(), plan, "Preview"));
    }

    /**
     * Confirms the memories as poison, quarantines them with their descendants, brings back what they displaced, rebuilds
     * the summaries, and sends what resembles them for review.
     */
    public Remedy.Done undo(Collection<String> memoryIds, String reason) {
        Caller.Officer officer = caller.officer();
        String note = AuditChain.requireReason(reason);
        if (memoryIds.isEmpty()) {
            throw VaultException.badInput("There are no memories to undo.");
        }
        String id = Ids.random();
        Undoing.Plan plan = db.read(sql -> undoing.plan(sql, memoryIds));
        Remedy.Effect effect = db.write(officer, sql -> undoing.carryOut(sql, id, plan, note));
        consolidation.rebuildSummaries();
        return new Remedy.Done(id, effect);
    }

    /** Puts back what an undo changed, except where an officer has ruled since. Returns how many memories it put back. */
    public int revert(String remedyId, String reason) {
        Caller.Officer officer = caller.officer();
        String note = AuditChain.requireReason(reason);
        int reverted = db.write(officer, sql -> undoing.revert(sql, remedyId, note));
        consolidation.rebuildSummaries();
        return reverted;
    }

    /** The latest first. */
    public List<Remedy> list() {
        caller.inspector();
        return db.read(sql -> sql.list(
                """
                SELECT id, at, (SELECT count(*) FROM remedy_item WHERE remedy = id AND NOT lookalike),
                    (SELECT text FROM audit_note WHERE audit_note.entry = remedy.entry), reverted_at
                FROM remedy ORDER BY entry DESC""",
                row -> new Remedy(
                        row.getString(1),
                        Instant.ofEpochMilli(row.getLong(2)),
                        row.getInt(3),
                        row.getString(4),
                        Sql.instant(row, 5))));
    }
}
