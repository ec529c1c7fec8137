package dev.memwarden.engine.threats;

import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.screening.FindingTable;
import dev.memwarden.engine.screening.TrackRecords;
import dev.memwarden.engine.screening.TrustDecision;
import dev.memwarden.engine.screening.TrustDecision.Ruling;
import dev.memwarden.engine.screening.TrustUpdater;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Records what officers decide, and makes it so. */
public final class Rulings {
    public static final String CHANGED = "changed-after-approval";

    private final Engine engine;
    private final TrustUpdater standing;

    Rulings(Engine engine) {
        this.engine = engine;
        standing = new TrustUpdater(engine);
    }

    public static Optional<Ruling> ruling(Sql sql, long row) {
        return sql.first(
                "SELECT ruling FROM trust_decision WHERE memory = ?",
                found -> Texts.constant(Ruling.class, found.getString(1)),
                row);
    }

    static Optional<TrustDecision> of(Sql sql, long row) {
        return sql.first(
                """
                SELECT ruling, at, actor, (SELECT text FROM audit_note WHERE audit_note.entry = number)
                FROM trust_decision JOIN audit ON number = entry WHERE trust_decision.memory = ?""",
                found -> new TrustDecision(
                        Texts.constant(Ruling.class, found.getString(1)),
                        Instant.ofEpochMilli(found.getLong(2)),
                        found.getString(3),
                        found.getString(4)),
                row);
    }

    /** All or none. Returns how many memories were ruled on. */
    int decide(Collection<String> ids, Ruling ruling, String reason) {
        engine.requireOfficer();
        String note = AuditChain.requireReason(reason);
        int decided = engine.db().write(sql -> {
            Set<String> distinct = new LinkedHashSet<>(ids);
            distinct.forEach(id -> record(sql, engine.rows().require(sql, id), ruling, note));
            if (ruling != Ruling.CONFIRMED) {
                distinct.forEach(id -> requireFree(engine.rows().require(sql, id)));
            }
            TrackRecords.refresh(sql, standing);
            return distinct.size();
        });
        engine.knowledge().consolidation().rebuildSummaries();
        return decided;
    }

    void record(Sql sql, MemoryRow row, Ruling asked, String reason) {
        // Releasing a change to something approved approves it, or the next change would pass unseen.
        boolean watched = ruling(sql, row.row()).orElse(null) == Ruling.APPROVED
                || FindingTable.of(sql, row.row()).stream()
                        .anyMatch(finding -> finding.detector().equals(CHANGED));
        Ruling ruling = asked == Ruling.RELEASED && watched ? Ruling.APPROVED : asked;
        long entry = engine.audit().append(sql, action(asked), row, Map.of());
        engine.audit().note(sql, entry, reason);
        set(sql, row, ruling, entry, ruling == Ruling.CONFIRMED);
    }

    /** A null ruling leaves the memory to the policy again. */
    void set(Sql sql, MemoryRow row, @Nullable Ruling ruling, long entry, boolean quarantined) {
        sql.update("DELETE FROM trust_decision WHERE memory = ?", row.row());
        if (ruling != null) {
            sql.update("INSERT INTO trust_decision VALUES (?, ?, ?)", row.row(), ruling, entry);
        }
        engine.states().change(sql, row.row(), state -> state.withQuarantined(quarantined));
        standing.settle(sql, row.row());
        if (ruling == Ruling.CONFIRMED) {
            engine.imports().sourceDuties().owe(sql, List.of(row.row()), SourceDuties.Cause.POISONING, row.id());
        } else {
            engine.imports().sourceDuties().withdraw(sql, row.id());
        }
    }

    private static void requireFree(MemoryRow row) {
        if (row.state().inherited() == Status.QUARANTINED && !row.state().quarantined()) {
            throw VaultException.badInput("Memory " + row.id()
                    + " is in quarantine because what it was derived from is. Release that first.");
        }
    }

    private static String action(Ruling ruling) {
        return switch (ruling) {
            case CONFIRMED -> "trust.confirm";
            case RELEASED -> "trust.release";
            case APPROVED -> "trust.approve";
        };
    }
}
