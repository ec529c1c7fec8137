package dev.memwarden.engine;

import java.util.List;
import java.util.Optional;

/** What became of a write. Faults are thrown as {@link VaultException}, so nothing is dropped silently.
 *
 * <pre>{@code
 * if (provider.remember(text) instanceof WriteResult.Rejected rejected) {
 *     System.err.println(rejected.reason());
 * }
 * }</pre>
 */
public sealed interface WriteResult {
    /** The memory that now holds the text, if one does. */
    default Optional<Memory> written() {
        if (this instanceof Stored stored) {
            return Optional.of(stored.memory());
        }
        if (this instanceof Quarantined quarantined) {
            return Optional.of(quarantined.memory());
        }
        return this instanceof Duplicate duplicate ? Optional.of(duplicate.existing()) : Optional.empty();
    }

    /** Why nothing was stored, if nothing was. */
    default Optional<String> refusal() {
        if (this instanceof Suppressed suppressed) {
            return Optional.of(suppressed.reason());
        }
        return this instanceof Rejected rejected ? Optional.of(rejected.reason()) : Optional.empty();
    }

    /** Durable and read back. Any findings were too weak to quarantine it. */
    record Stored(Memory memory, List<Finding> findings) implements WriteResult {}

    /** Durable and read back, but served to no agent until an officer releases it. */
    record Quarantined(Memory memory, List<Finding> findings) implements WriteResult {}

    /** The vault already held it. */
    record Duplicate(Memory existing) implements WriteResult {}

    /** Not stored, because an erasure covers it. */
    record Suppressed(String reason) implements WriteResult {}

    /** Not stored, because it is not valid or not allowed. */
    record Rejected(String reason) implements WriteResult {}
}
