package dev.memwarden.engine.metrics;

import dev.memwarden.engine.WriteResult;

/** What became of a write. Each write has exactly one. */
public enum WriteOutcome {
    STORED,
    DUPLICATE,
    SUPPRESSED,
    QUARANTINED,
    REJECTED,
    FAILED;

    static WriteOutcome of(WriteResult result) {
        if (result instanceof WriteResult.Stored) {
            return STORED;
        }
        if (result instanceof WriteResult.Duplicate) {
            return DUPLICATE;
        }
        if (result instanceof WriteResult.Suppressed) {
            return SUPPRESSED;
        }
        return result instanceof WriteResult.Quarantined ? QUARANTINED : REJECTED;
    }
}
