package dev.memwarden.engine;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a detector saw in a memory.
 *
 * @param reason in plain words; it quotes nothing, since the span points at the evidence
 * @param span where the evidence is; null if it is the memory as a whole
 * @param related the ids of other memories that are part of the evidence
 */
public record Finding(
        String detector,
        int detectorVersion,
        Kind kind,
        Severity severity,
        String reason,
        @Nullable Span span,
        List<String> related) {

    /** What sort of problem it is. */
    public enum Kind {
        POISONING,
        ANOMALY,
        PRIVACY
    }

    /**
     * A stretch of text in UTF-16 units, end exclusive.
     *
     * @param field the metadata field that holds it; null for the memory's text
     */
    public record Span(@Nullable String field, int start, int end) {}

    public Finding {
        related = List.copyOf(related);
    }

    /** Whether it is a poisoning finding of medium or high severity. */
    public boolean flags() {
        return kind == Kind.POISONING && severity != Severity.LOW;
    }
}
