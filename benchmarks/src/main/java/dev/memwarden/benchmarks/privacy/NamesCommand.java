package dev.memwarden.benchmarks.privacy;

import dev.memwarden.engine.personal.pii.PiiType;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

/** Measures how well names are found in each language, and fails if a target is missed. */
@Command(name = "names", description = "Precision, recall and F1 for people's names, by language.")
public final class NamesCommand implements Callable<Integer> {
    private static final double TARGET_FOR_EACH = 0.70;
    private static final double TARGET_FOR_MEAN = 0.85;

    @Parameters(arity = "0..1", description = "Lines of {text, lang, spans}. Default: ${DEFAULT-VALUE}")
    private Path data = Path.of(System.getProperty("memwarden.root", "."), "../shared/privacy/names.jsonl");

    @Override
    public Integer call() throws IOException {
        Map<String, PiiScores> languages = new TreeMap<>();
        for (LabelledText text : LabelledText.readAndFind(data)) {
            languages.computeIfAbsent(text.language(), any -> new PiiScores()).add(text.found(), text.labels());
        }
        System.out.printf("%-8s %6s %9s %6s %6s%n", "language", "labels", "precision", "recall", "F1");
        double mean = 0;
        boolean eachMet = true;
        for (Map.Entry<String, PiiScores> language : languages.entrySet()) {
            PiiScores.Score score = language.getValue().of(PiiType.PERSON);
            System.out.printf(
                    Locale.ROOT,
                    "%-8s %6d %9.3f %6.3f %6.3f%n",
                    language.getKey(),
                    score.labelled,
                    score.precision(),
                    score.recall(),
                    score.f1());
            mean += score.f1() / languages.size();
            eachMet &= score.f1() >= TARGET_FOR_EACH;
        }
        boolean met = eachMet && mean >= TARGET_FOR_MEAN;
        System.out.printf(
                Locale.ROOT,
                "Mean F1 %.3f. Target: %.2f, and %.2f in each language: %s%n",
                mean,
                TARGET_FOR_MEAN,
                TARGET_FOR_EACH,
                met ? "met" : "MISSED");
        return met ? 0 : 1;
    }
}
