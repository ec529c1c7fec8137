package dev.memwarden.engine.threats;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.screening.TrustDecision;
import dev.memwarden.engine.trust.Detectors;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A memory in the review queue, or one that has been through it.
 *
 * @param findings the most severe first
 * @param decision null while it waits for an officer
 */
public record Threat(
        Memory memory,
        String incident,
        Severity severity,
        String reason,
        List<Finding> findings,
        Instant foundAt,
        @Nullable TrustDecision decision) {
    /** The words that a finding points at; empty if it is about the memory as a whole. */
    public static Optional<String> evidence(Memory memory, Finding finding) {
        Finding.Span span = finding.span();
        if (span == null) {
            return Optional.empty();
        }
        String field = span.field();
        return Optional.ofNullable(
                        field == null
                                ? memory.text()
                                : Detectors.fields(Draft.revising(memory, "")).get(field))
                .filter(text -> 0 <= span.start() && span.start() < span.end() && span.end() <= text.length())
                .map(text -> text.substring(span.start(), span.end()));
    }
}
