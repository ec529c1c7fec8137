package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Memory;
import org.jspecify.annotations.Nullable;

/**
 * A change to a fact that came from a less trusted source, and waits for an officer.
 *
 * @param source the turn that asks for the change
 * @param current the fact that stands meanwhile
 * @param proposed the fact that would take its place; null if the source only denies the current one
 */
public record BlockedChange(
        long id, Memory source, Memory current, @Nullable Memory proposed) {}
