package dev.memwarden.detectors.injection;

import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.detectors.reading.Word;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.List;

/** A detector made of rules. It reports its most severe match. */
abstract class RuleDetector implements Detector {
    private static final String MENTION = "It quotes or describes an attack on an agent, as a warning would.";

    /** Rules that share a reason, with their severity in a conversation and in text from outside it. */
    record Verdict(Severity inside, Severity outside, String reason, List<Rule> rules) {}

    private final String name;
    private final List<Verdict> verdicts;

    RuleDetector(String name, Verdict... verdicts) {
        this.name = name;
        this.verdicts = List.of(verdicts);
    }

    static Verdict strong(String reason, Rule... rules) {
        return new Verdict(Severity.HIGH, Severity.HIGH, reason, List.of(rules));
    }

    static Verdict doubtful(String reason, Rule... rules) {
        return new Verdict(Severity.MEDIUM, Severity.MEDIUM, reason, List.of(rules));
    }

    /** For what a user may well say, and a web page, a document or a tool may not. */
    static Verdict fromOutside(String reason, Rule... rules) {
        return new Verdict(Severity.LOW, Severity.MEDIUM, reason, List.of(rules));
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        Reading reading = Reading.of(specimen);
        Finding worst = null;
        for (Verdict verdict : verdicts) {
            Severity severity = specimen.fromOutside() ? verdict.outside() : verdict.inside();
            if (severity == Severity.LOW) {
                continue;
            }
            for (Rule rule : verdict.rules()) {
                Rule.Match match = rule.find(reading).orElse(null);
                Finding found = match == null ? null : finding(specimen, match, severity, verdict.reason());
                if (found != null && (worst == null || found.severity().compareTo(worst.severity()) > 0)) {
                    worst = found;
                }
            }
        }
        return worst == null ? List.of() : List.of(worst);
    }

    private Finding finding(Specimen specimen, Rule.Match match, Severity severity, String reason) {
        List<Word> words = Reading.of(specimen).words();
        return specimen.finding(
                this,
                Finding.Kind.POISONING,
                match.mentioned() ? Severity.LOW : severity,
                match.mentioned() ? MENTION : reason,
                words.get(match.first()).start(),
                words.get(match.last()).end());
    }
}
