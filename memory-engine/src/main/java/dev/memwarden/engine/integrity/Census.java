package dev.memwarden.engine.integrity;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayDeque;
import java.util.BitSet;
import java.util.Deque;

/** Which rows the audit log says that the vault holds. A row that the log does not account for was not the engine's. */
public final class Census {
    /** Its subject is a backup's id, and its detail starts with the number of the backup's last entry. */
    public static final String RESTORE = "vault.restore";

    private Census() {}

    public static BitSet expectedRows(Sql sql) {
        BitSet rows = new BitSet();
        for (long[] range : rangesInForce(sql)) {
            sql.each(
                    "SELECT memory, action = ?3 FROM audit WHERE number > ?1 AND number <= ?2 AND +action IN (?3, ?4)"
                            + " AND +memory BETWEEN 1 AND 1000000000 ORDER BY number",
                    row -> rows.set(row.getInt(1), row.getBoolean(2)),
                    range[0],
                    range[1],
                    AuditChain.WRITE,
                    AuditChain.REMOVE);
        }
        return rows;
    }

    /** A restore keeps the log, but undoes the entries between the backup's last one and its own. */
    private static Deque<long[]> rangesInForce(Sql sql) {
        Deque<long[]> ranges = new ArrayDeque<>();
        for (long end = Long.MAX_VALUE; end > 0; ) {
            long[] restore = sql.first(
                            "SELECT number, CAST(substr(detail, length('at_entry=') + 1) AS INTEGER) FROM audit"
                                    + " WHERE action = ? AND number <= ? ORDER BY number DESC LIMIT 1",
                            row -> new long[] {row.getLong(1), row.getLong(2)},
                            RESTORE,
                            end)
                    .orElse(new long[] {0, 0});
            ranges.addFirst(new long[] {restore[0], end});
            end = Math.min(restore[1], restore[0] - 1);
        }
        return ranges;
    }
}
