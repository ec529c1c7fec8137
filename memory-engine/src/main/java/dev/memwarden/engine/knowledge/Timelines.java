package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.text.DateRange;
import dev.memwarden.engine.text.FutureDates;
import dev.memwarden.engine.text.Texts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Keeps spans and the facts' lifecycle in step with the claims, in the transaction that changes whether a claim counts.
 * That is how a displaced fact comes back when its successor is quarantined, deleted or erased.
 */
public final class Timelines implements MemoryListener {
    private static final String IN_SLOT = "space = ? AND subject_key IN " + Sql.LIST + " AND relation = ? AND slot = ?";

    /** A fact's own state is enough: what it inherits follows from its turns, which are checked too. */
    private static final String STANDING_CLAIMS = """
            SELECT c.id, c.turn, c.fact, c.successor, c.value, c.stance, c.said_at, c.date_from, c.date_to, m.origin,
                m.trust, c.verdict
            FROM (SELECT * FROM claim WHERE %s) c CROSS JOIN memory m ON m.row = c.turn
            WHERE (m.%s OR (c.turn = c.fact AND m.status = 'superseded')) AND NOT EXISTS (
                SELECT 1 FROM triple t CROSS JOIN memory f ON f.row = t.memory
                WHERE t.memory IN (c.successor, c.fact)
                    AND (t.retracted OR f.quarantined OR f.restricted OR f.erasing OR f.lifecycle = 'deleted'))""".formatted(IN_SLOT, Visibility.CURRENT);

    private final MemoryRows rows;
    private final StateChanges states;
    private final AuditChain audit;
    private final ThreadLocal<Boolean> settling = ThreadLocal.withInitial(() -> false);

    public Timelines(MemoryRows rows, StateChanges states, AuditChain audit) {
        this.rows = rows;
        this.states = states;
        this.audit = audit;
    }

    @Override
    public void stored(Sql sql, MemoryRow row) {
        if (row.memory().version() > 1 && row.memory().kind().equals(Kinds.FACT)) {
            retractEarlierVersions(sql, row);
        }
    }

    @Override
    public void changed(Sql sql, MemoryRow before, MemoryRow after) {
        boolean matters = !before.status().equals(after.status())
                || before.memory().trust() != after.memory().trust()
                || (after.memory().kind().equals(Kinds.FACT) && !before.state().equals(after.state()));
        if (matters && after.erasing()) {
            settleBeforeCommit(sql, slotsOf(sql, after.row()));
        } else if (matters && !settling.get()) {
            settle(sql, slotsOf(sql, after.row()));
        }
    }

    @Override
    public void removing(Sql sql, MemoryRow row) {
        Set<FactSlot> slots = slotsOf(sql, row.row());
        if (!slots.isEmpty()) {
            settleBeforeCommit(sql, slots);
            settleBeforeCommit(sql, slotsOfName(sql, row.row()));
            sql.update("DELETE FROM claim WHERE turn = ?", row.row());
            sql.update("DELETE FROM triple WHERE memory = ?", row.row());
        }
    }

    /** Whether a new claim is the latest in its slot and only repeats the current fact, so that the timeline stays as it is. */
    static boolean onlyConfirms(Sql sql, Statement statement, long fact) {
        FactSlot slot = statement.slot();
        return statement.claim().stance() == Claim.Stance.HOLDS
                && statement.claim().when() == null
                && sql.exists("SELECT 1 FROM span WHERE fact = ? AND valid_to IS NULL", fact)
                && !sql.exists(
                        "SELECT 1 FROM claim WHERE " + IN_SLOT + " AND (said_at, turn) >= (?, ?)",
                        slot.space(),
                        Aliases.of(sql, slot.space()).group(slot.subject()),
                        slot.relation(),
                        slot.value(),
                        FutureDates.saidAt(statement.turn().memory()),
                        statement.turn().row());
    }

    /** An erasure may take many turns from one slot, and with them the names that were merged with its subject. */
    private void settleBeforeCommit(Sql sql, Collection<FactSlot> slots) {
        for (FactSlot slot : slots) {
            Aliases.of(sql, slot.space()).group(slot.subject()).stream()
                    .map(slot::withSubject)
                    .forEach(each -> sql.onceBeforeCommit(each, () -> settle(sql, List.of(each))));
        }
    }

    void settle(Sql sql, Collection<FactSlot> slots) {
        boolean outer = settling.get();
        settling.set(true);
        try {
            slots.forEach(slot -> settleOne(sql, slot));
        } finally {
            settling.set(outer);
        }
    }

    /** The slots that gain or lose a rival when these entities are merged or parted. */
    static List<FactSlot> slotsOfEntities(Sql sql, long space, List<String> keys) {
        return sql.list(
                "SELECT DISTINCT " + FactSlot.COLUMNS + " FROM claim WHERE space = ? AND subject_key IN " + Sql.LIST,
                FactSlot::read,
                space,
                keys);
    }

    static List<Timeline.Evidence> evidence(Sql sql, FactSlot slot, Aliases aliases) {
        return sql.list(STANDING_CLAIMS, Timelines::evidence, arguments(slot, aliases));
    }

    private void settleOne(Sql sql, FactSlot slot) {
        Aliases aliases = Aliases.of(sql, slot.space());
        Object[] inSlot = arguments(slot, aliases);
        Timeline timeline = Timeline.of(evidence(sql, slot, aliases), aliases.isUser(slot.subject()));
        List<Long> facts = sql.numbers("SELECT memory FROM triple WHERE " + IN_SLOT, inSlot);
        sql.update("DELETE FROM span WHERE fact IN " + Sql.LIST, facts);
        for (Timeline.Span span : timeline.spans()) {
            sql.update(
                    "INSERT INTO span (fact, valid_from, valid_to, ended_by) VALUES (?, ?, ?, ?)",
                    span.fact(),
                    span.from(),
                    span.to(),
                    span.endedBy());
        }
        sql.update("UPDATE claim SET blocked_by = NULL WHERE " + IN_SLOT + " AND +blocked_by IS NOT NULL", inSlot);
        timeline.blocked()
                .forEach((claim, fact) -> sql.update("UPDATE claim SET blocked_by = ? WHERE id = ?", fact, claim));
        long holding = timeline.open().map(Timeline.Span::fact).orElse(0L);
        for (MemoryRow fact : rows.byRows(sql, facts)) {
            setHolding(sql, fact, fact.row() == holding);
        }
        if (slot.relation().equals(Relations.NAME)) {
            facts.forEach(fact -> settle(sql, slotsOfName(sql, fact)));
        }
    }

    private void setHolding(Sql sql, MemoryRow fact, boolean holds) {
        Status lifecycle = fact.state().lifecycle();
        boolean held = lifecycle != Status.SUPERSEDED;
        if (lifecycle != Status.DELETED && !fact.erasing() && held != holds) {
            Status next = holds ? Status.ACTIVE : Status.SUPERSEDED;
            MemoryRow after = states.change(sql, fact.row(), state -> state.withLifecycle(next));
            audit.append(sql, holds ? "fact.hold" : "fact.supersede", after, Map.of());
        }
    }

    private void retractEarlierVersions(Sql sql, MemoryRow row) {
        if (row.state().quarantined()) {
            return;
        }
        for (MemoryRow version : rows.versions(sql, row.memory().firstId())) {
            if (version.row() < row.row()) {
                sql.update("UPDATE triple SET retracted = 1 WHERE memory = ?", version.row());
                settle(sql, slotsOf(sql, version.row()));
            }
        }
    }

    private static Set<FactSlot> slotsOf(Sql sql, long row) {
        return new LinkedHashSet<>(sql.list(
                "SELECT %1$s FROM claim WHERE turn = ?1 UNION SELECT %1$s FROM triple WHERE memory = ?1"
                        .formatted(FactSlot.COLUMNS),
                FactSlot::read,
                row));
    }

    /** If the fact gives the user's name: what is said under that name, which competes with what the user says. */
    private static List<FactSlot> slotsOfName(Sql sql, long fact) {
        List<FactSlot> slots = new ArrayList<>();
        sql.each(
                """
                SELECT DISTINCT c.space, c.subject_key, c.relation, c.slot FROM triple t
                JOIN claim c ON c.space = t.space AND c.subject_key = t.object_key
                WHERE t.memory = ?1 AND t.subject_key = ?2 AND t.relation = ?3 AND c.relation <> ?3""",
                row -> slots.addAll(
                        List.of(FactSlot.read(row), FactSlot.read(row).withSubject(Entity.USER_KEY))),
                fact,
                Entity.USER_KEY,
                Relations.NAME);
        return slots;
    }

    private static Object[] arguments(FactSlot slot, Aliases aliases) {
        return new Object[] {slot.space(), aliases.group(slot.subject()), slot.relation(), slot.value()};
    }

    private static Timeline.Evidence evidence(ResultSet row) throws SQLException {
        Instant from = Sql.instant(row, 8);
        return new Timeline.Evidence(
                row.getLong(1),
                row.getLong(2),
                row.getLong(3),
                row.getLong(4),
                row.getString(5),
                Texts.constant(Claim.Stance.class, row.getString(6)),
                Instant.ofEpochMilli(row.getLong(7)),
                from == null ? null : new DateRange(from, Instant.ofEpochMilli(row.getLong(9))),
                Texts.constant(Origin.class, row.getString(10)),
                row.getDouble(11),
                Texts.constant(Timeline.Verdict.class, row.getString(12)));
    }
}
