package dev.memwarden.engine.backup;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A whole copy of the vault. It holds whatever the vault held then, including what has been erased since.
 *
 * @param destroyedAt when an officer recorded that it no longer exists
 */
public record Copy(
        String id, Kind kind, Instant at, @Nullable Instant destroyedAt) {
    /** How a copy came about. */
    public enum Kind {
        /** A backup file. Erasures list it, and restoring it applies them again. */
        BACKUP,
        /** The vault that a restore replaced. It is inside the vault's folder, so the next erasure deletes it. */
        REPLACED,
        /** The damaged vault from which this one was salvaged. Erasures list it. */
        DAMAGED_ORIGINAL,
        /** A vault that was salvaged from this one. Erasures list it. */
        REPAIRED
    }
}
