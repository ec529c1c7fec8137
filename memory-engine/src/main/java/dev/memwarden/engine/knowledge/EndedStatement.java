package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Memory;
import java.time.Instant;

/**
 * Something that was said, and that agents are no longer given as current.
 *
 * @param statement the part of the memory that has ended
 * @param replacement the part of the correction that ended it
 */
public record EndedStatement(Memory memory, String statement, Memory correction, String replacement) {
    public Instant until() {
        return correction.time();
    }

    @Override
    public String toString() {
        return "EndedStatement[" + memory.id() + "]";
    }
}
