package dev.memwarden.engine.threats;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Severity;
import java.time.Instant;

/**
 * Threats that belong together: memories that are evidence for each other, or one day's findings of one detector in
 * what one source wrote for one user.
 *
 * @param reason why its worst memory was flagged
 * @param example its worst memory
 * @param open how many of its memories no officer has ruled on
 */
public record Incident(
        String id,
        String detector,
        Severity severity,
        String reason,
        Memory example,
        Instant foundAt,
        int memories,
        int open,
        int quarantined) {}
