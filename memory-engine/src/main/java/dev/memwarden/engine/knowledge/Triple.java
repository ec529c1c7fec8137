package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Memory;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A fact over one stretch of time. A fact that became true again has several.
 *
 * @param fact the memory that states it, which links to the turns that it came from
 * @param validFrom null if it held from before anything that is known
 * @param validTo exclusive; null while it holds
 */
public record Triple(
        Memory fact,
        Entity subject,
        String relation,
        Entity object,
        @Nullable Instant validFrom,
        @Nullable Instant validTo) {
    /** The relation as people write it: "lives in". */
    public String label() {
        return Relations.label(relation);
    }

    /** Whether it is something that happened, as opposed to a lasting attribute. */
    public boolean isEvent() {
        return Relations.isEvent(relation);
    }
}
