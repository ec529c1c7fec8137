package dev.memwarden.engine.threats;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An undo of poisoning.
 *
 * @param memories how many memories it confirmed as poison, not counting what was derived from them
 * @param reason null if it has been erased
 * @param revertedAt when it was itself undone; null while it stands
 */
public record Remedy(
        String id,
        Instant at,
        int memories,
        @Nullable String reason,
        @Nullable Instant revertedAt) {
    /**
     * What an undo does, as the ids of the memories concerned.
     *
     * @param quarantined the poison, then the distrusted
     * @param distrusted those that the policy quarantines as a result: their source has lost trust, or they resemble the poison
     * @param derived those that go into quarantine because of what they were derived from
     * @param restored the displaced facts and earlier versions that come back
     * @param similar those that resemble the poison, and join the queue
     */
    public record Effect(
            List<String> quarantined,
            List<String> distrusted,
            List<String> derived,
            List<String> restored,
            List<String> similar) {}

    /** An undo that has just been done. */
    public record Done(String id, Effect effect) {}
}
