package dev.memwarden.engine.integrity;

import java.util.List;

/**
 * What a verification found.
 *
 * @param problems at most a hundred of each kind, then a count of the rest
 */
public record Verification(List<Problem> problems, long pages, long memories, long auditEntries) {
    /** Where a problem was found. */
    public enum Area {
        FILE,
        SCHEMA,
        MEMORY,
        LINEAGE,
        INDEX,
        AUDIT,
        KEYS,
        LEDGER
    }

    /** One problem, in words that hold ids and numbers but no memory text. */
    public record Problem(Area area, String message) {}

    public boolean ok() {
        return problems.isEmpty();
    }
}
