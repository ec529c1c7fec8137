package dev.memwarden.engine.backup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;

/** Compares the vault in place with a backup. Derived memories are made again, so they are not counted. */
final class Loss {

    private static final String NOT_DERIVED = "source IS NOT NULL AND NOT erasing";

    private Loss() {}

    static RestorePlan count(Instant backupAt, Sql backup, Database vault) {
        Set<String> ids = new HashSet<>();
        backup.each("SELECT id FROM memory", row -> ids.add(row.getString(1)));
        try {
            return vault.read(sql -> {
                long[] lost = {0, 0};
                Set<Long> corrections =
                        new HashSet<>(sql.numbers("SELECT memory FROM audit WHERE action = 'privacy.rectify'"));
                sql.each("SELECT id, first_id, row, held FROM memory WHERE " + NOT_DERIVED, row -> {
                    boolean carriedOver = corrections.contains(row.getLong(3)) && ids.contains(row.getString(2));
                    if (!ids.contains(row.getString(1)) && !carriedOver) {
                        lost[0]++;
                        lost[1] += row.getLong(4);
                    }
                });
                return new RestorePlan(
                        backupAt,
                        RestorePlan.Replaces.VAULT,
                        lost[0],
                        lost[1],
                        sql.number("SELECT max(number) FROM audit"));
            });
        } catch (VaultException e) {
            if (e.reason() == VaultException.Reason.BUSY) {
                throw e;
            }
            return uncounted(backupAt, RestorePlan.Replaces.UNREADABLE_VAULT);
        }
    }

    static RestorePlan uncounted(Instant backupAt, RestorePlan.Replaces replaces) {
        return new RestorePlan(backupAt, replaces, 0, 0, Long.MAX_VALUE);
    }

    /** Whether a memory was written or changed after that audit entry, or between those times. */
    static boolean changedSince(Database vault, long auditEntry, Instant after, Instant until) {
        try {
            return vault.read(sql -> sql.exists(
                    "SELECT 1 FROM audit WHERE (number > ? OR (at > ? AND at <= ?)) AND EXISTS (SELECT 1 FROM memory WHERE row = audit.memory AND "
                            + NOT_DERIVED + ")",
                    auditEntry,
                    after,
                    until));
        } catch (VaultException e) {
            if (e.reason() == VaultException.Reason.BUSY) {
                throw e;
            }
            return false;
        }
    }
}
