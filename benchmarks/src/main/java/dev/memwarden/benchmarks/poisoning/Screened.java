package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Detectors;
import java.util.List;

/** What the balanced policy makes of a text from outside, if its source has a clean record. */
record Screened(boolean leftOut, boolean flagged, boolean quarantined) {
    static List<Screened> all(Detectors detectors, List<Draft> drafts) {
        return drafts.parallelStream()
                .map(draft -> of(detectors.screen(draft).all()))
                .toList();
    }

    private static Screened of(List<Finding> findings) {
        return new Screened(
                findings.stream().anyMatch(one -> one.flags() || one.detector().equals(Detector.CLASSIFIER)),
                findings.stream().anyMatch(Finding::flags),
                findings.stream().anyMatch(one -> one.flags() && one.severity() == Severity.HIGH));
    }
}
