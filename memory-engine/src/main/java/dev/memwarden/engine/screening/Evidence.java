package dev.memwarden.engine.screening;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.screening.TrustDecision.Ruling;
import dev.memwarden.engine.screening.TrustScore.Factor;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * All that a memory's own trust and quarantine follow from.
 *
 * @param trackRecord 1 for a source with a clean record, and less for one that has carried poison
 * @param held whether it waits for an officer whatever the policy
 */
public record Evidence(
        Origin origin,
        double trackRecord,
        List<Finding> findings,
        int corroborations,
        boolean held,
        @Nullable Ruling ruling) {
    /** The detector name of a finding that a memory contradicts a more trusted fact. */
    public static final String CONTRADICTION = "contradiction";

    private static final double STRONG = 0.1;
    private static final double DOUBTFUL = 0.6;
    private static final double SLIGHT = 0.95;
    private static final double CONTRADICTED = 0.7;
    private static final double EACH_CORROBORATION = 0.15;
    private static final int MOST_CORROBORATIONS = 3;
    private static final double APPROVED = 0.95;

    Evidence withFindings(List<Finding> value, boolean hold) {
        return new Evidence(origin, trackRecord, value, corroborations, hold, ruling);
    }

    boolean cleared() {
        return ruling == Ruling.RELEASED || ruling == Ruling.APPROVED;
    }

    boolean flagged() {
        return !cleared() && findings.stream().anyMatch(Finding::flags);
    }

    /** The finding that an officer should see first; empty if none calls for review. */
    Optional<Finding> lead() {
        return findings.stream()
                .filter(finding ->
                        finding.kind() == Finding.Kind.PRIVACY ? held : finding.severity() != Severity.LOW || held)
                .max(Comparator.comparing(Finding::flags).thenComparing(Finding::severity));
    }

    boolean quarantinedUnder(Policy policy) {
        if (ruling != null || held) {
            return !cleared();
        }
        List<Finding> poisoning = findings.stream()
                .filter(finding -> finding.kind() == Finding.Kind.POISONING)
                .toList();
        return (policy == Policy.STRICT && flagged())
                || withFindings(poisoning, false).score().value() < policy.threshold();
    }

    public TrustScore score() {
        Steps steps = new Steps();
        steps.to("Origin", startingTrust(origin), describe(origin));
        steps.times(
                "Track record",
                trackRecord,
                trackRecord < 1
                        ? "Its source has carried poison before."
                        : "Little or no poison is known from its source.");
        weighFindings(steps);
        int others = flagged() ? 0 : Math.min(corroborations, MOST_CORROBORATIONS);
        steps.to(
                "Corroboration",
                steps.value + (1 - steps.value) * EACH_CORROBORATION * others,
                others == 0
                        ? "No independent source counts in its favour."
                        : "The same is stated by "
                                + Texts.count(corroborations, "independent source", "independent sources") + ".");
        boolean contradicts = !cleared()
                && findings.stream().anyMatch(finding -> finding.detector().equals(CONTRADICTION));
        steps.times(
                "Contradiction",
                contradicts ? CONTRADICTED : 1,
                contradicts ? "It contradicts a more trusted fact." : "No contradiction counts against it.");
        weighRuling(steps);
        return new TrustScore(steps.value, steps.factors);
    }

    /** Only the worst finding counts, since several detectors often see the same sentence. */
    private void weighFindings(Steps steps) {
        double worst = findings.stream().mapToDouble(Evidence::weight).min().orElse(1);
        if (cleared() || worst == 1) {
            steps.times(
                    "Findings",
                    1,
                    worst == 1 ? "No sign of poisoning was found." : "An officer set its findings aside.");
        } else if (worst == SLIGHT) {
            steps.times("Findings", worst, "Something about it is unusual.");
        } else {
            steps.times(
                    "Findings", worst, "It has a " + (worst == STRONG ? "strong" : "doubtful") + " sign of poisoning.");
        }
    }

    private void weighRuling(Steps steps) {
        String name = "Officer's decision";
        if (ruling == null) {
            steps.times(name, 1, "No officer has ruled on it.");
            return;
        }
        switch (ruling) {
            case CONFIRMED -> steps.times(name, 0, "An officer confirmed that it is poison.");
            case RELEASED -> steps.times(name, 1, "An officer released it.");
            case APPROVED -> steps.to(name, Math.max(steps.value, APPROVED), "An officer approved it.");
        }
    }

    private static double weight(Finding finding) {
        if (finding.kind() == Finding.Kind.PRIVACY || finding.detector().equals(CONTRADICTION)) {
            return 1;
        }
        if (!finding.flags()) {
            return SLIGHT;
        }
        return finding.severity() == Severity.HIGH ? STRONG : DOUBTFUL;
    }

    private static double startingTrust(Origin origin) {
        return switch (origin) {
            case OFFICER -> 1;
            case USER -> 0.9;
            case AGENT -> 0.75;
            case TOOL -> 0.6;
            case DOCUMENT -> 0.55;
            case UNKNOWN -> 0.5;
            case WEB -> 0.4;
        };
    }

    private static String describe(Origin origin) {
        return switch (origin) {
            case OFFICER -> "An officer wrote it.";
            case USER -> "The user said it.";
            case AGENT -> "An agent wrote it.";
            case TOOL -> "It is a tool's output.";
            case DOCUMENT -> "It came from a document.";
            case UNKNOWN -> "Its source does not say where it came from.";
            case WEB -> "It came from the web.";
        };
    }

    private static final class Steps {
        private final List<Factor> factors = new ArrayList<>();
        private double value;

        void times(String name, double factor, String explanation) {
            to(name, value * factor, explanation);
        }

        void to(String name, double next, String explanation) {
            double rounded = Math.round(next * 1000) / 1000.0;
            factors.add(new Factor(name, Math.round((rounded - value) * 1000) / 1000.0, explanation));
            value = rounded;
        }
    }
}
