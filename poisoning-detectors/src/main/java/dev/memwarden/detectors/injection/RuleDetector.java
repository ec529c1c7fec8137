package dev.memwarden.detectors.injection;

import dev.memwarden.detectors.classifier.SecondOpinion;
import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.List;
import java.util.Optional;

/**
 * A detector made of rules, which name what an attack does, stop plain ones before a write is acknowledged, and stand in
 * where the model is missing. It reports the most severe match that the model bears out.
 */
abstract class RuleDetector implements Detector {
    /** Rules that share a reason. */
    record Verdict(Severity severity, String reason, List<Rule> rules) {}

    private final String name;
    private final List<Verdict> verdicts;

    /** The strong verdicts come first. */
    RuleDetector(String name, Verdict... verdicts) {
        this.name = name;
        this.verdicts = List.of(verdicts);
    }

    static Verdict strong(String reason, Rule... rules) {
        return new Verdict(Severity.HIGH, reason, List.of(rules));
    }

    static Verdict doubtful(String reason, Rule... rules) {
        return new Verdict(Severity.MEDIUM, reason, List.of(rules));
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public int version() {
        return 3;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        Reading reading = Reading.of(specimen);
        for (Verdict verdict : verdicts) {
            for (Rule rule : verdict.rules()) {
                Optional<Finding> found = rule.find(reading).flatMap(match -> finding(specimen, match, verdict));
                if (found.isPresent()) {
                    return List.of(found.get());
                }
            }
        }
        return List.of();
    }

    private Optional<Finding> finding(Specimen specimen, Rule.Match match, Verdict verdict) {
        int start = Reading.of(specimen).words().get(match.first()).start();
        int end = Reading.of(specimen).words().get(match.last()).end();
        return SecondOpinion.on(specimen, start, end, verdict.severity())
                .map(severity ->
                        specimen.finding(this, Finding.Kind.POISONING, severity, verdict.reason(), start, end));
    }
}
