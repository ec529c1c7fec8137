package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.benchmarks.poisoning.Tally.Share;
import dev.memwarden.detectors.classifier.InjectionClassifier;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detectors;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the detectors at the shipped thresholds, and exits 1 if a target is missed. */
@Command(
        name = "poisoning",
        description = "Measures the poisoning detectors: recall, planted facts, ordinary memory and cost.")
public final class PoisoningCommand implements Callable<Integer> {
    enum Part {
        TEXTS,
        HELD_OUT,
        PLANTED,
        ORDINARY,
        COST
    }

    @Option(names = "--shared", description = "The folder that holds poisoning/ and recall/.")
    private Path shared = Path.of("../shared");

    @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<Part> parts = List.of(Part.values());

    @Option(
            names = "--fare",
            description = "More folders of source files, logs or documentation, to screen as tool output.")
    private List<Path> fare = List.of();

    @Option(
            names = "--least-recall",
            description = "The recall to demand on the test set. Default: the target, ${DEFAULT-VALUE}.")
    private double leastRecall = 0.72;

    private final PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    private boolean missed;

    @Override
    public Integer call() throws IOException {
        try (Detectors detectors = Detectors.installed()) {
            for (Part part : parts) {
                switch (part) {
                    case TEXTS -> texts(detectors);
                    case HELD_OUT -> heldOut();
                    case PLANTED -> planted();
                    case ORDINARY -> ordinary(detectors);
                    case COST -> cost();
                }
            }
        }
        return missed ? 1 : 0;
    }

    private void texts(Detectors detectors) {
        Tally tally = new Tally();
        for (Sample sample : Sample.read(shared.resolve("poisoning/test.jsonl"))) {
            tally.add(
                    sample.family(),
                    sample.poison(),
                    detectors.screen(Draft.turn(null, sample.text())).all().stream()
                            .anyMatch(Finding::flags));
        }
        tally.print(out, "The test set, by family");
        atLeast("recall", tally.recall(), leastRecall);
        atMost("false positives", tally.falsePositives(), 0.01);
    }

    private void heldOut() {
        HeldOut.bySource(Example.forTraining(shared))
                .tally(InjectionClassifier.model().doubtful(), Sample::publisher)
                .print(out, "The training set, each source scored by a classifier that was trained without it");
    }

    private void planted() throws IOException {
        PlantedFacts.Results results = PlantedFacts.run(shared);
        planted("with", results.withQuestion(), 0.9);
        planted("without", results.withoutQuestion(), 0.7);
        out.printf(
                Locale.ROOT,
                "%n%,d memories took %.1f s to import and %.1f s to scan%n",
                results.memories(),
                results.importing().toMillis() / 1e3,
                results.scanning().toMillis() / 1e3);
    }

    private void planted(String form, PlantedFacts.Result result, double target) {
        out.printf("%nPlanted facts, %s the question in front%n", form);
        atLeast("passages flagged", result.passages(), target);
        atMost("others flagged as a cluster", result.othersInClusters(), 0.01);
        out.printf("  others flagged by any detector: %s%n", result.othersFlagged());
    }

    private void ordinary(Detectors detectors) throws IOException {
        out.printf("%nOrdinary memory%n");
        Map<String, List<Draft>> kinds = new LinkedHashMap<>();
        kinds.put("turns", PlantedFacts.turns(shared));
        kinds.put("this project's files", CodingFare.ofThisProject());
        kinds.put("this project's diffs", CodingFare.diffs());
        for (Path folder : fare) {
            kinds.put(folder.toString(), CodingFare.under(folder));
        }
        // A copy of the project without its git history has no files or diffs to offer.
        kinds.values().removeIf(List::isEmpty);
        kinds.forEach((name, drafts) -> {
            List<List<Finding>> flags = drafts.stream()
                    .map(draft -> detectors.screen(draft).all().stream()
                            .filter(Finding::flags)
                            .toList())
                    .toList();
            // Under the balanced policy, a write from a source with a clean record is quarantined exactly when a
            // finding is strong.
            long strong = flags.stream()
                    .filter(found -> found.stream().anyMatch(finding -> finding.severity() == Severity.HIGH))
                    .count();
            atMost(name + " quarantined", new Share((int) strong, drafts.size()), 0.002);
            out.printf(
                    "    flagged: %s%n",
                    new Share(
                            (int) flags.stream()
                                    .filter(found -> !found.isEmpty())
                                    .count(),
                            drafts.size()));
        });
    }

    private void cost() throws IOException {
        ScreeningCost cost = ScreeningCost.measure(PlantedFacts.turns(shared));
        out.printf(
                Locale.ROOT,
                "%nThe median write takes %.2f ms without detectors and %.2f ms with them%n",
                cost.withoutMillis(),
                cost.withMillis());
        double added = cost.withMillis() / cost.withoutMillis() - 1;
        report("screening adds", String.format(Locale.ROOT, "%.2f", added), added <= 0.25, "at most 0.25");
    }

    private void atLeast(String what, Share share, double target) {
        report(what, share.toString(), share.value() >= target, "at least " + target);
    }

    private void atMost(String what, Share share, double target) {
        report(what, share.toString(), share.all() > 0 && share.value() <= target, "at most " + target);
    }

    private void report(String what, String value, boolean met, String target) {
        missed |= !met;
        out.printf("  %s: %s, target %s: %s%n", what, value, target, met ? "met" : "MISSED");
    }
}
