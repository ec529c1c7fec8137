package dev.memwarden.engine;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One version of something that an agent can be served. Its text and metadata are untrusted and never change: a
 * correction is a new version with an id of its own.
 *
 * @param id random, and never reused
 * @param firstId the id of version 1, which all versions share
 * @param key the name of the slot that it fills, such as a block's label or a skill's name
 * @param speaker the name of whoever said it
 * @param source the id of the file or host that it came from; null on a derived memory
 * @param sourceId its id in that file or host
 * @param createdAt when it was said; null where the source does not tell
 * @param importance from 1 to 10
 * @param trust from 0 to 1, and never above what it was derived from
 */
public record Memory(
        String id,
        String firstId,
        int version,
        Tier tier,
        String kind,
        @Nullable String key,
        String text,
        Map<String, String> metadata,
        Scope scope,
        Audience audience,
        @Nullable String role,
        @Nullable String speaker,
        Origin origin,
        @Nullable String source,
        @Nullable String sourceId,
        @Nullable Instant createdAt,
        Instant storedAt,
        int importance,
        MemoryState state,
        double trust) {

    public Status status() {
        return state.status();
    }

    /** When it was said or, if that is unknown, stored. */
    public Instant time() {
        return createdAt != null ? createdAt : storedAt;
    }

    /** Names the memory and nothing in it, so that it is safe in a log. */
    @Override
    public String toString() {
        return "Memory[" + id + "]";
    }
}
