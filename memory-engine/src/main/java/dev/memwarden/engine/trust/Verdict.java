package dev.memwarden.engine.trust;

import dev.memwarden.engine.Finding;
import java.util.List;
import java.util.stream.Stream;

/** What screening made of a draft. */
public record Verdict(List<Finding> findings, double trust, boolean quarantine) {
    /** Quarantines the draft if the privacy gate wants it reviewed. */
    public Verdict heldFor(List<Finding> review) {
        return review.isEmpty()
                ? this
                : new Verdict(Stream.concat(findings.stream(), review.stream()).toList(), trust, true);
    }
}
