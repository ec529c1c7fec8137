package dev.memwarden.engine.trust;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.store.Ids;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.trust.Decision.Ruling;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Undoes poisoning in one step, and undoes that in turn. Nothing is deleted either way. */
public final class Remedies {
    private static final String LOOKALIKE = "resembles-poison";

    private record Plan(List<MemoryRow> roots, Map<Long, MemoryRow> similar, Remedy.Effect effect) {}

    private record Item(
            long row,
            boolean lookalike,
            boolean quarantined,
            boolean byPolicy,
            @Nullable Ruling ruling,
            long entry) {}

    private final Engine engine;
    private final Standing standing;
    private final Decisions decisions;

    Remedies(Engine engine) {
        this.engine = engine;
        standing = new Standing(engine);
        decisions = new Decisions(engine);
    }

    /** The ids of what a source has written since then, going by when it was said or, failing that, stored. */
    public List<String> writtenBy(String source, Instant since) {
        engine.requirePerson();
        return engine.db().read(sql -> {
            if (engine.sources().get(sql, source).isEmpty()) {
                throw new VaultException(VaultException.Reason.NOT_FOUND, "There is no source with that id.");
            }
            return sql.list(
                    "SELECT id FROM memory WHERE source = ? AND coalesce(created_at, stored_at) >= ? AND NOT erasing ORDER BY row",
                    row -> row.getString(1),
                    source,
                    since);
        });
    }

    /** What {@link #undo} would do. It changes nothing. */
    public Remedy.Effect preview(Collection<String> memoryIds) {
        engine.requirePerson();
        return engine.db().read(sql -> plan(sql, memoryIds)).effect;
    }

    /**
     * Confirms the memories as poison, quarantines them with their descendants, brings back what they displaced, rebuilds
     * the summaries, and sends what resembles them for review.
     */
    public Remedy.Done undo(Collection<String> memoryIds, String reason) {
        engine.requireOfficer();
        String note = AuditChain.requireReason(reason);
        if (memoryIds.isEmpty()) {
            throw VaultException.badInput("There are no memories to undo.");
        }
        String id = Ids.random();
        Plan plan = engine.db().read(sql -> plan(sql, memoryIds));
        engine.db().run(sql -> {
            sql.update(
                    "INSERT INTO remedy VALUES (?, ?, 0, NULL)",
                    id,
                    engine.clock().instant());
            for (MemoryRow root : plan.roots) {
                MemoryRow row = engine.rows().require(sql, root.id());
                remember(sql, id, row.row(), false);
                decisions.record(sql, row, Ruling.CONFIRMED, note);
            }
            plan.similar.forEach((row, poison) -> sendForReview(sql, id, row, poison));
            TrackRecords.refresh(sql, standing);
            long entry = engine.audit()
                    .append(
                            sql,
                            "trust.undo",
                            id,
                            Map.of(
                                    "quarantined",
                                    plan.roots.size(),
                                    "derived",
                                    plan.effect.derived().size(),
                                    "similar",
                                    plan.similar.size()));
            engine.audit().note(sql, entry, note);
            sql.update("UPDATE remedy SET entry = ? WHERE id = ?", entry, id);
        });
        Consolidation.of(engine).rebuildSummaries();
        return new Remedy.Done(id, plan.effect);
    }

    /** Puts back what an undo changed, except where an officer has ruled since. Returns how many memories it put back. */
    public int revert(String remedyId, String reason) {
        engine.requireOfficer();
        String note = AuditChain.requireReason(reason);
        int reverted = engine.db().write(sql -> {
            long entry = sql.number("SELECT entry FROM remedy WHERE id = ? AND reverted_at IS NULL", remedyId);
            if (entry == 0) {
                throw new VaultException(
                        VaultException.Reason.NOT_FOUND,
                        "There is no undo with that id, or it has been taken back already.");
            }
            List<Item> items = items(sql, remedyId, entry);
            items.forEach(item -> putBack(sql, remedyId, item));
            TrackRecords.refresh(sql, standing);
            sql.update(
                    "UPDATE remedy SET reverted_at = ? WHERE id = ?",
                    engine.clock().instant(),
                    remedyId);
            int count = (int) items.stream().filter(item -> !item.lookalike).count();
            engine.audit()
                    .note(sql, engine.audit().append(sql, "trust.revert", remedyId, Map.of("memories", count)), note);
            return count;
        });
        Consolidation.of(engine).rebuildSummaries();
        return reverted;
    }

    /** The latest first. */
    public List<Remedy> list() {
        engine.requirePerson();
        return engine.db()
                .read(sql -> sql.list(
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

    private Plan plan(Sql sql, Collection<String> ids) {
        Tracing tracing = new Tracing(engine);
        List<MemoryRow> roots = ids.stream()
                .distinct()
                .map(id -> engine.rows().require(sql, id))
                .toList();
        List<Long> derived = engine
                .lineage()
                .withDependents(sql, roots.stream().map(MemoryRow::row).toList())
                .stream()
                .skip(roots.size())
                .toList();
        Set<Long> restored = tracing.displaced(sql, roots);
        Map<Long, MemoryRow> similar = tracing.similar(sql, roots);
        return new Plan(
                roots,
                similar,
                new Remedy.Effect(
                        roots.stream().map(MemoryRow::id).toList(),
                        ids(sql, derived),
                        ids(sql, restored),
                        ids(sql, similar.keySet())));
    }

    private void sendForReview(Sql sql, String remedy, long row, MemoryRow poison) {
        if (remember(sql, remedy, row, true)) {
            String reason = "It closely resembles a memory that an officer confirmed as poison.";
            Findings.put(
                    sql,
                    row,
                    new Finding(
                            LOOKALIKE, 1, Finding.Kind.POISONING, Severity.MEDIUM, reason, null, List.of(poison.id())));
            standing.settle(sql, row);
        }
    }

    private static boolean remember(Sql sql, String remedy, long row, boolean lookalike) {
        return sql.update("""
                        INSERT INTO remedy_item SELECT ?, row, ?, quarantined, coalesce(by_policy, 0), ruling, entry FROM memory
                        LEFT JOIN threat ON threat.memory = row LEFT JOIN trust_decision ON trust_decision.memory = row WHERE row = ?""", remedy, lookalike, row) > 0;
    }

    private static List<Item> items(Sql sql, String remedy, long entry) {
        return sql.list(
                """
                SELECT memory, lookalike, quarantined, by_policy, ruling, entry FROM remedy_item WHERE remedy = ?
                    AND NOT EXISTS (SELECT 1 FROM trust_decision since WHERE since.memory = remedy_item.memory AND since.entry > ?)""",
                row -> new Item(
                        row.getLong(1),
                        row.getBoolean(2),
                        row.getBoolean(3),
                        row.getBoolean(4),
                        row.getString(5) == null ? null : Texts.constant(Ruling.class, row.getString(5)),
                        row.getLong(6)),
                remedy,
                entry);
    }

    private void putBack(Sql sql, String remedy, Item item) {
        MemoryRow row = engine.rows().byRow(sql, item.row).orElseThrow(MemoryRows::notFound);
        if (item.lookalike) {
            Findings.withdraw(sql, item.row, LOOKALIKE);
            standing.settle(sql, item.row);
        } else {
            sql.update("UPDATE threat SET by_policy = ? WHERE memory = ?", item.byPolicy, item.row);
            decisions.set(sql, row, item.ruling, item.entry, item.quarantined);
            engine.audit().append(sql, "trust.put_back", row, Map.of("undo", remedy));
        }
    }

    private List<String> ids(Sql sql, Collection<Long> rows) {
        return sql.list(
                "SELECT id FROM memory WHERE NOT erasing AND row IN " + Sql.LIST, row -> row.getString(1), rows);
    }
}
