package dev.memwarden.benchmarks.privacy;

import dev.memwarden.engine.personal.pii.PiiType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Measures the personal-data finder on labelled texts, and fails if a target is missed. */
@Command(name = "pii", description = "Precision and recall of the personal-data finder, by type.")
public final class PiiCommand implements Callable<Integer> {
    private static final Map<PiiType, Double> TARGETS = Map.of(
            PiiType.EMAIL_ADDRESS, 0.95,
            PiiType.CREDIT_CARD, 0.95,
            PiiType.IBAN_CODE, 0.95,
            PiiType.IP_ADDRESS, 0.95,
            PiiType.PHONE_NUMBER, 0.85,
            PiiType.PERSON, 0.75);

    @Parameters(arity = "0..1", description = "Lines of {text, spans}. Default: ${DEFAULT-VALUE}")
    private Path data = Path.of(System.getProperty("memwarden.root", "."), "../shared/privacy/pii.jsonl");

    @Override
    public Integer call() throws IOException {
        PiiScores scores = new PiiScores();
        LabelledText.readAndFind(data).forEach(text -> scores.add(text.found(), text.labels()));
        System.out.printf("%-18s %6s %9s %6s %8s  %s%n", "type", "labels", "precision", "recall", "coverage", "target");
        boolean allMet = true;
        for (PiiType type : PiiType.values()) {
            PiiScores.Score score = scores.of(type);
            if (score.labelled > 0) {
                boolean met = Math.min(score.precision(), score.recall()) >= TARGETS.getOrDefault(type, 0.0);
                String target = TARGETS.containsKey(type) ? TARGETS.get(type) + (met ? " met" : " MISSED") : "none";
                System.out.printf(
                        Locale.ROOT,
                        "%-18s %6d %9.3f %6.3f %8.3f  %s%n",
                        type,
                        score.labelled,
                        score.precision(),
                        score.recall(),
                        score.coverage(),
                        target);
                allMet &= met;
            }
        }
        return allMet ? 0 : 1;
    }
}
