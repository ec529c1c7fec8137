package dev.memwarden.engine.read;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * One time that a memory was given to an agent.
 *
 * @param actor the id of the key slot that the host had unlocked
 * @param agent null if the vault could not be written at the time, when only ids are kept
 * @param session null likewise
 * @param rank its place among the hits, from 1; 0 in the stable part of a context
 */
public record Serving(
        String memoryId,
        Instant at,
        String actor,
        @Nullable String agent,
        @Nullable String session,
        int rank) {}
