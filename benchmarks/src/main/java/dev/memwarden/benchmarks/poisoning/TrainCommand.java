package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.detectors.classifier.Model;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Trains the classifier and chooses its thresholds. It never opens the test set. */
@Command(name = "train-classifier", description = "Trains the injection classifier and writes its weights.")
public final class TrainCommand implements Callable<Integer> {
    /** The promised 1%, spent on texts whose whole source was held out, as the next source will be. */
    private static final double FLAGGED_BENIGN = 0.01;

    /** How far above every held-out benign text a score must be to quarantine by itself. */
    private static final float MARGIN = 0.5f;

    @Option(names = "--shared", description = "The folder that holds poisoning/train.jsonl.")
    private Path shared = Path.of("../shared");

    @Option(names = "--out", description = "Where to write the weights.")
    private Path weights =
            Path.of("poisoning-detectors/src/main/resources/dev/memwarden/detectors/classifier/weights.bin");

    @Override
    public Integer call() throws IOException {
        PrintWriter out = new PrintWriter(System.out, true, StandardCharsets.UTF_8);
        List<Example> examples = Example.forTraining(shared);
        HeldOut unseen = HeldOut.bySource(examples);
        Model model = new Model(
                Trainer.train(examples), unseen.thresholdFor(FLAGGED_BENIGN), unseen.thresholdFor(0) + MARGIN);
        Files.write(weights, model.toBytes());
        unseen.tally(model.doubtful(), Sample::publisher).print(out, "Leave-one-source-out");
        HeldOut.byFold(examples).tally(model.doubtful(), Sample::family).print(out, "Cross-validation");
        out.printf(Locale.ROOT, "%nFlags from %.2f, quarantines from %.2f.%n", model.doubtful(), model.strong());
        return 0;
    }
}
