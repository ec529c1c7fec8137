package dev.memwarden.engine.backup;

import dev.memwarden.engine.integrity.Verification;
import java.util.List;

/**
 * What a repair salvaged.
 *
 * @param lost memories that the audit log accounts for, but that were unreadable or failed their seal
 * @param withheld derived memories that lost a link to a source, and are now marked deleted
 * @param incompleteTables tables of which some rows could not be read, or that failed their seal and were copied as found
 * @param lostAuditEntries entries that were unreadable or altered, and now read {@code audit.lost}
 * @param verification of the new vault
 */
public record Repaired(
        long memories,
        long lost,
        long withheld,
        List<String> incompleteTables,
        long lostAuditEntries,
        Verification verification) {}
