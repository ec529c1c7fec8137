package dev.memwarden.engine.threats;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.screening.FindingTable;
import dev.memwarden.engine.screening.TrackRecords;
import dev.memwarden.engine.screening.TrustDecision.Ruling;
import dev.memwarden.engine.screening.TrustUpdater;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The steps of an undo and of taking it back, within the caller's transaction. */
public final class Undoing {
    static final String LOOKALIKE = "resembles-poison";

    /** The poison, and for each memory that resembles it the one that it resembles. */
    record Plan(List<MemoryRow> roots, Map<Long, MemoryRow> similar) {}

    private record Item(
            long row,
            boolean quarantined,
            boolean byPolicy,
            @Nullable Ruling ruling,
            long entry) {}

    private final MemoryRows rows;
    private final AuditChain audit;
    private final Clock clock;
    private final TrustUpdater updater;
    private final Rulings rulings;
    private final Tracing tracing;

    public Undoing(
            MemoryRows rows, AuditChain audit, Clock clock, TrustUpdater updater, Rulings rulings, Tracing tracing) {
        this.rows = rows;
        this.audit = audit;
        this.clock = clock;
        this.updater = updater;
        this.rulings = rulings;
        this.tracing = tracing;
    }

    Plan plan(Sql sql, Collection<String> ids) {
        List<MemoryRow> roots =
                ids.stream().distinct().map(id -> rows.require(sql, id)).toList();
        return new Plan(roots, tracing.similar(sql, roots));
    }

    /** The effect is read off the memories, so that it has whatever the policy and the listeners made of the undo. */
    Remedy.Effect carryOut(Sql sql, String id, Plan plan, String note) {
        Set<Long> wasQuarantined = withStatus(sql, Status.QUARANTINED);
        Set<Long> wasSuperseded = withStatus(sql, Status.SUPERSEDED);
        sql.update("INSERT INTO remedy VALUES (?, ?, 0, NULL)", id, clock.instant());
        for (MemoryRow root : plan.roots) {
            MemoryRow row = rows.require(sql, root.id());
            remember(sql, id, row.row(), false);
            rulings.record(sql, row, Ruling.CONFIRMED, note);
        }
        plan.similar.forEach((row, poison) -> sendForReview(sql, id, row, poison));
        TrackRecords.refresh(sql, updater);
        sql.flush();

        Set<Long> followed = withStatus(sql, Status.QUARANTINED);
        followed.removeAll(wasQuarantined);
        plan.roots.forEach(root -> followed.remove(root.row()));
        wasSuperseded.removeAll(withStatus(sql, Status.SUPERSEDED));
        List<String> distrusted = ids(sql, "quarantined", followed);
        Remedy.Effect effect = new Remedy.Effect(
                Stream.concat(plan.roots.stream().map(MemoryRow::id), distrusted.stream())
                        .toList(),
                distrusted,
                ids(sql, "NOT quarantined", followed),
                ids(sql, "+" + Visibility.CURRENT, wasSuperseded),
                ids(sql, "NOT erasing", plan.similar.keySet()));
        Map<String, Integer> counts = Map.of(
                "quarantined", effect.quarantined().size(),
                "derived", effect.derived().size(),
                "similar", effect.similar().size());
        long entry = audit.append(sql, "trust.undo", id, counts);
        audit.note(sql, entry, note);
        sql.update("UPDATE remedy SET entry = ? WHERE id = ?", entry, id);
        return effect;
    }

    /** Returns how many memories it put back. */
    int revert(Sql sql, String remedyId, String note) {
        long entry = sql.number("SELECT entry FROM remedy WHERE id = ? AND reverted_at IS NULL", remedyId);
        if (entry == 0) {
            throw new VaultException(
                    VaultException.Reason.NOT_FOUND,
                    "There is no undo with that id, or it has been taken back already.");
        }
        List<Item> items = items(sql, remedyId, entry);
        items.forEach(item -> putBack(sql, remedyId, item));
        passEarlierStateToLaterUndos(sql, remedyId, entry);
        sql.update("UPDATE remedy SET reverted_at = ? WHERE id = ?", clock.instant(), remedyId);
        sql.numbers("SELECT memory FROM remedy_item WHERE remedy = ? AND lookalike", remedyId)
                .forEach(row -> reviewAgain(sql, row));
        TrackRecords.refresh(sql, updater);
        int count = items.size();
        audit.note(sql, audit.append(sql, "trust.revert", remedyId, Map.of("memories", count)), note);
        return count;
    }

    private void sendForReview(Sql sql, String remedy, long row, MemoryRow poison) {
        if (remember(sql, remedy, row, true)) {
            flag(
                    sql,
                    row,
                    Stream.concat(resembled(sql, row).stream(), Stream.of(poison.id()))
                            .distinct()
                            .toList());
        }
    }

    /** The finding stays for as long as any undo that sent the memory for review stands. */
    private void reviewAgain(Sql sql, long row) {
        String standingItems = " FROM remedy_item JOIN remedy ON remedy.id = remedy AND reverted_at IS NULL";
        if (sql.exists("SELECT 1" + standingItems + " WHERE memory = ? AND lookalike", row)) {
            flag(
                    sql,
                    row,
                    sql.list(
                            "SELECT DISTINCT m.id" + standingItems + " JOIN memory m ON m.row = remedy_item.memory"
                                    + " WHERE NOT lookalike AND m.id IN " + Sql.LIST,
                            found -> found.getString(1),
                            resembled(sql, row)));
        } else {
            FindingTable.withdraw(sql, row, LOOKALIKE);
            updater.settle(sql, row);
        }
    }

    private void flag(Sql sql, long row, List<String> poison) {
        String reason = "It closely resembles a memory that an officer confirmed as poison.";
        FindingTable.put(
                sql, row, new Finding(LOOKALIKE, 1, Finding.Kind.POISONING, Severity.MEDIUM, reason, null, poison));
        updater.settle(sql, row);
    }

    private static List<String> resembled(Sql sql, long row) {
        return FindingTable.of(sql, row).stream()
                .filter(finding -> finding.detector().equals(LOOKALIKE))
                .flatMap(finding -> finding.related().stream())
                .toList();
    }

    /** Where a later undo covers the same memory, taking that one back must restore the state from before this one. */
    private static void passEarlierStateToLaterUndos(Sql sql, String remedy, long entry) {
        sql.update("""
                UPDATE remedy_item AS later
                SET quarantined = own.quarantined, by_policy = own.by_policy, ruling = own.ruling, entry = own.entry
                FROM remedy_item own
                WHERE own.remedy = ?1 AND own.memory = later.memory AND NOT own.lookalike AND NOT later.lookalike
                    AND later.entry < ?2 AND later.remedy IN (SELECT id FROM remedy WHERE entry > ?2)""", remedy, entry);
    }

    private static Set<Long> withStatus(Sql sql, Status status) {
        return new HashSet<>(sql.numbers("SELECT row FROM memory WHERE status = ?", status));
    }

    private static boolean remember(Sql sql, String remedy, long row, boolean lookalike) {
        return sql.update("""
                        INSERT INTO remedy_item SELECT ?, row, ?, quarantined, coalesce(by_policy, 0), ruling, entry FROM memory
                        LEFT JOIN threat ON threat.memory = row LEFT JOIN trust_decision ON trust_decision.memory = row WHERE row = ?""", remedy, lookalike, row) > 0;
    }

    private static List<Item> items(Sql sql, String remedy, long entry) {
        return sql.list(
                """
                SELECT memory, quarantined, by_policy, ruling, entry FROM remedy_item WHERE remedy = ? AND NOT lookalike
                    AND NOT EXISTS (SELECT 1 FROM trust_decision since WHERE since.memory = remedy_item.memory AND since.entry > ?)""",
                row -> new Item(
                        row.getLong(1),
                        row.getBoolean(2),
                        row.getBoolean(3),
                        row.getString(4) == null ? null : Texts.constant(Ruling.class, row.getString(4)),
                        row.getLong(5)),
                remedy,
                entry);
    }

    private void putBack(Sql sql, String remedy, Item item) {
        MemoryRow row = rows.byRow(sql, item.row).orElseThrow(MemoryRows::notFound);

        sql.update("UPDATE threat SET by_policy = ? WHERE memory = ?", item.byPolicy, item.row);
        rulings.set(sql, row, item.ruling, item.entry, item.quarantined);
        audit.append(sql, "trust.put_back", row, Map.of("undo", remedy));
    }

    private static List<String> ids(Sql sql, String condition, Collection<Long> rows) {
        return sql.list(
                "SELECT id FROM memory WHERE " + condition + " AND row IN " + Sql.LIST + " ORDER BY row",
                row -> row.getString(1),
                rows);
    }
}
