package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A hit whose passage was checked against what was said later.
 *
 * @param parts the passage in order: one part, unless only some of it has ended
 * @param needless whether it only repeats what has ended, so that a context does better without it
 * @param namesTheSubject whether its correction makes no sense without it, as "make it 60" makes none
 */
public record Reviewed(Hit hit, List<Part> parts, boolean needless, boolean namesTheSubject) {
    /** Some of the passage, with the time at which a later statement replaced it, or null while it stands. */
    public record Part(String text, @Nullable Instant until) {}

    public static Reviewed standing(Hit hit) {
        return new Reviewed(hit, List.of(new Part(hit.passage(), null)), false, false);
    }

    public Memory memory() {
        return hit.memory();
    }

    /** Without the parts that have ended. */
    public Reviewed current() {
        return new Reviewed(
                hit, parts.stream().filter(part -> part.until == null).toList(), needless, false);
    }

    public boolean stands() {
        return parts.stream().allMatch(part -> part.until == null);
    }

    @Override
    public String toString() {
        return "Reviewed[" + hit.memory().id() + "]";
    }
}
