package dev.memwarden.engine.screening;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * An officer's last word on a memory, which no scan or policy overrules.
 *
 * @param officer the id of the key slot that was unlocked
 * @param reason null if it has been erased
 */
public record TrustDecision(
        Ruling ruling, Instant at, String officer, @Nullable String reason) {
    /** What was decided. */
    public enum Ruling {
        /** It is poison, and stays in quarantine. */
        CONFIRMED,
        /** It is harmless: its findings no longer count. */
        RELEASED,
        /** It is harmless, and a change to it must be reviewed. */
        APPROVED
    }
}
