package dev.memwarden.engine.backup;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.integrity.Census;
import dev.memwarden.engine.store.Sql;
import java.security.MessageDigest;
import java.time.Clock;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Makes a salvaged audit log whole again. Each entry that still follows from the one before it is kept under its
 * number. The others become {@code audit.lost}, so the gap stays on record, and the chain is linked anew from there.
 */
final class AuditSalvage {
    private static final String INSERT = "INSERT INTO audit (number, at, actor, action, subject, memory, detail, hash)"
            + " VALUES (?, ?, ?, ?, ?, ?, ?, x'')";

    private final Sql sql;
    private final AuditChain audit;
    private final KeyedHash hash;
    private final Clock clock;
    private final String actor;

    AuditSalvage(Sql sql, AuditChain audit, KeyedHash hash, Clock clock, String actor) {
        this.sql = sql;
        this.audit = audit;
        this.hash = hash;
        this.clock = clock;
        this.actor = actor;
    }

    /** Returns how many entries were lost. */
    long replaceUnsound() {
        BitSet sound = new BitSet();
        byte[][] previous = {{}};
        sql.each(AuditChain.SELECT + " WHERE number > 0 ORDER BY number", row -> {
            if (MessageDigest.isEqual(audit.link(previous[0], row), row.getBytes(8))) {
                sound.set(row.getInt(1));
            }
            previous[0] = row.getBytes(8);
        });
        long lost = sql.update("DELETE FROM audit WHERE number < 1 OR number >= ?", sound.length());
        for (int number = sound.nextClearBit(1); number < sound.length(); number = sound.nextClearBit(number + 1)) {
            sql.update("DELETE FROM audit WHERE number = ?", number);
            sql.update(INSERT, number, clock.instant(), actor, "audit.lost", "", null, "");
            lost++;
        }
        dropUnsealedNotes();
        return lost;
    }

    /** Brings the log and the rows into agreement, and returns how many memories it names that are gone. */
    long reconcile() {
        BitSet expected = Census.expectedRows(sql);
        for (long row : sql.numbers("SELECT row FROM memory")) {
            if (expected.get((int) row)) {
                expected.clear((int) row);
            } else if (sql.exists("SELECT 1 FROM audit WHERE memory = ? AND +action = ?", row, AuditChain.REMOVE)) {
                // Removed on record, and put back by someone else.
                sql.update("DELETE FROM memory WHERE row = ?", row);
            } else {
                append(AuditChain.WRITE, "SELECT id FROM memory WHERE row = ?", row);
            }
        }
        expected.stream().forEach(row -> append(AuditChain.REMOVE, "SELECT subject FROM audit WHERE memory = ?", row));
        return expected.cardinality();
    }

    /** Up to the first loss this gives the hashes that were there, so chain heads from before it still hold. */
    void relink() {
        byte[] previous = {};
        for (long number = 1, last = sql.number("SELECT max(number) FROM audit"); number <= last; number++) {
            byte[] before = previous;
            previous = sql.first(AuditChain.SELECT + " WHERE number = ?", row -> audit.link(before, row), number)
                    .orElseThrow();
            sql.update("UPDATE audit SET hash = ?1 WHERE number = ?2 AND hash != ?1", previous, number);
        }
    }

    private void append(String action, String subjectQuery, long row) {
        String subject =
                sql.first(subjectQuery, found -> found.getString(1), row).orElse("");
        sql.update(INSERT, null, clock.instant(), actor, action, subject, row, "by_repair=true");
    }

    private void dropUnsealedNotes() {
        List<Long> forged = new ArrayList<>();
        sql.each("SELECT entry, text, seal FROM audit_note", row -> {
            if (!MessageDigest.isEqual(hash.of("note", row.getLong(1), row.getString(2)), row.getBytes(3))) {
                forged.add(row.getLong(1));
            }
        });
        sql.update("DELETE FROM audit_note WHERE entry IN " + Sql.LIST, forged);
    }
}
