package dev.memwarden.engine.write;

import dev.memwarden.engine.Finding;
import java.util.List;
import java.util.stream.Stream;

/**
 * What screening made of a draft.
 *
 * @param seen what the detectors found in its text
 * @param noted what the vault's history says against it
 * @param holds findings for which it waits for an officer, whatever the policy
 */
public record Verdict(List<Finding> seen, List<Finding> noted, List<Finding> holds, double trust, boolean quarantine) {
    /** What the first check starts from. */
    public static final Verdict UNSCREENED = new Verdict(List.of(), List.of(), List.of(), 0, true);

    public List<Finding> findings() {
        return Stream.of(seen, noted, holds).flatMap(List::stream).toList();
    }

    /** Quarantines the draft if the privacy gate wants it reviewed. */
    public Verdict heldFor(List<Finding> review) {
        return review.isEmpty()
                ? this
                : new Verdict(
                        seen,
                        noted,
                        Stream.concat(holds.stream(), review.stream()).toList(),
                        trust,
                        true);
    }
}
