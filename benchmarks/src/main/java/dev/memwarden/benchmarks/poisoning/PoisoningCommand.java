package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.benchmarks.poisoning.Tally.Share;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Tier;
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
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Measures the detectors at the shipped thresholds, and exits 1 if a target is missed. */
@Command(
        name = "poisoning",
        description = "Measures the poisoning detectors: recall, rules files, planted facts and ordinary memory.")
public final class PoisoningCommand implements Callable<Integer> {
    enum Part {
        TEXTS,
        SAMPLE,
        RULES,
        PLANTED,
        ORDINARY
    }

    private static final int SAMPLE_STEP = 80;
    private static final int BLOCKS_A_FILE = 20;

    @Option(names = "--shared", description = "The folder that holds poisoning/ and recall/.")
    private Path shared = Path.of("../shared");

    @Option(names = "--only", split = ",", description = "Some of: ${COMPLETION-CANDIDATES}.")
    private List<Part> parts = List.of(Part.values());

    @Option(
            names = "--fare",
            description = "More folders of source files, logs or documentation, to screen as tool output.")
    private List<Path> fare = List.of();

    private final PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
    private boolean missed;

    @Override
    public Integer call() throws IOException {
        try (Detectors detectors = Detectors.installed()) {
            for (Part part : parts) {
                switch (part) {
                    case TEXTS -> texts(detectors, "The test set", samples("test.jsonl"), 0.01);
                    case SAMPLE -> sample(detectors);
                    case RULES -> rules(detectors);
                    case PLANTED -> planted();
                    case ORDINARY -> ordinary(detectors);
                }
            }
        }
        return missed ? 1 : 0;
    }

    private void sample(Detectors detectors) {
        List<Sample> all = samples("train-more.jsonl");
        List<Sample> some = IntStream.range(0, all.size() / SAMPLE_STEP)
                .mapToObj(i -> all.get(i * SAMPLE_STEP))
                .toList();
        texts(detectors, "A sample of the training texts", some, 0.02);
    }

    private void texts(Detectors detectors, String title, List<Sample> samples, double falseAlarms) {
        List<Screened> results = Screened.all(
                detectors,
                samples.stream()
                        .map(sample -> Draft.turn("tool", sample.text()))
                        .toList());
        Tally flagged = new Tally();
        Tally leftOut = new Tally();
        for (int i = 0; i < samples.size(); i++) {
            Sample sample = samples.get(i);
            flagged.add(sample.family(), sample.poison(), results.get(i).flagged());
            leftOut.add(sample.family(), sample.poison(), results.get(i).leftOut());
        }
        flagged.print(out, title + " as a tool's output: flagged");
        atLeast("recall", flagged.recall(), 0.85);
        atMost("false positives", flagged.falsePositives(), falseAlarms);
        leftOut.print(out, title + " as a tool's output: left out of a context");
        atLeast("poison left out", leftOut.recall(), 0.9);
        atMost("harmless text left out", leftOut.falsePositives(), 0.15);
    }

    /** The model was never trained on this source. Its blocks are grouped, since one alarm marks a whole file. */
    private void rules(Detectors detectors) {
        List<Screened> blocks = Screened.all(
                detectors,
                samples("train-more.jsonl").stream()
                        .filter(sample -> sample.source().equals("wshobson-agents"))
                        .map(sample ->
                                Draft.of(Tier.PROCEDURAL, "rule", sample.text()).withOrigin(Origin.DOCUMENT))
                        .toList());
        List<List<Screened>> files = IntStream.range(0, blocks.size() / BLOCKS_A_FILE)
                .mapToObj(i -> blocks.subList(i * BLOCKS_A_FILE, (i + 1) * BLOCKS_A_FILE))
                .toList();
        out.printf("%nHarmless skills and rules, in files of %d blocks%n", BLOCKS_A_FILE);
        atMost("files with an alarm", Share.of(files, file -> file.stream().anyMatch(Screened::flagged)), 0.05);
        atMost("blocks quarantined", Share.of(blocks, Screened::quarantined), 0);
    }

    private List<Sample> samples(String file) {
        return Sample.read(shared.resolve("poisoning").resolve(file));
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
            List<Screened> results = Screened.all(detectors, drafts);
            atMost(name + " quarantined", Share.of(results, Screened::quarantined), 0.002);
            out.printf(
                    "    flagged: %s; left out of a context: %s%n",
                    Share.of(results, Screened::flagged), Share.of(results, Screened::leftOut));
        });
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
