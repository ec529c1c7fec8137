package dev.memwarden.engine;

import com.fasterxml.jackson.annotation.JsonProperty;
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
        @JsonProperty("id") String id,
        @JsonProperty("firstId") String firstId,
        @JsonProperty("version") int version,
        @JsonProperty("tier") Tier tier,
        @JsonProperty("kind") String kind,
        @JsonProperty("key") @Nullable String key,
        @JsonProperty("text") String text,
        @JsonProperty("metadata") Map<String, String> metadata,
        @JsonProperty("scope") Scope scope,
        @JsonProperty("audience") Audience audience,
        @JsonProperty("role") @Nullable String role,
        @JsonProperty("speaker") @Nullable String speaker,
        @JsonProperty("origin") Origin origin,
        @JsonProperty("source") @Nullable String source,
        @JsonProperty("sourceId") @Nullable String sourceId,
        @JsonProperty("createdAt") @Nullable Instant createdAt,
        @JsonProperty("storedAt") Instant storedAt,
        @JsonProperty("importance") int importance,
        @JsonProperty("state") MemoryState state,
        @JsonProperty("trust") double trust) {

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
