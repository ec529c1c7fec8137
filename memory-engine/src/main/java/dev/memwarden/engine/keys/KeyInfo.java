package dev.memwarden.engine.keys;

import dev.memwarden.engine.Scope;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One key slot.
 *
 * @param id what the audit log records as the actor
 * @param scope what a live host's key is bound to
 * @param gateway whether that host also reaches the users of chat platforms
 * @param keychains how many keychains remember this person's unlock
 */
public record KeyInfo(
        String id,
        String name,
        SlotKind kind,
        @Nullable Scope scope,
        boolean gateway,
        Instant createdAt,
        @Nullable Instant revokedAt,
        int keychains) {
    public boolean revoked() {
        return revokedAt != null;
    }
}
