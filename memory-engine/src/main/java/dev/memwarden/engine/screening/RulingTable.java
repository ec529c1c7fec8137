package dev.memwarden.engine.screening;

import dev.memwarden.engine.screening.TrustDecision.Ruling;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The table of what officers have decided about memories. */
public final class RulingTable {
    private RulingTable() {}

    public static Optional<Ruling> ruling(Sql sql, long row) {
        return sql.first(
                "SELECT ruling FROM trust_decision WHERE memory = ?",
                found -> Texts.constant(Ruling.class, found.getString(1)),
                row);
    }

    public static Optional<TrustDecision> of(Sql sql, long row) {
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

    /** Whether the memory is approved, or is a change to something that was. */
    public static boolean isUnderApproval(Sql sql, long row) {
        return ruling(sql, row).orElse(null) == Ruling.APPROVED
                || FindingTable.of(sql, row).stream()
                        .anyMatch(finding -> finding.detector().equals(Revisions.CHANGED));
    }

    /** Records a ruling with its audit entry; null removes it. */
    public static void put(Sql sql, long row, @Nullable Ruling ruling, long entry) {
        sql.update("DELETE FROM trust_decision WHERE memory = ?", row);
        if (ruling != null) {
            sql.update("INSERT INTO trust_decision VALUES (?, ?, ?)", row, ruling, entry);
        }
    }
}
