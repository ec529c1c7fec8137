package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.detectors.classifier.Features;
import dev.memwarden.detectors.classifier.InjectionClassifier;
import dev.memwarden.detectors.classifier.Passage;
import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.ServiceLoader;

/**
 * A sample with its features.
 *
 * @param caughtByRules whether a detector other than the classifier flags it
 */
record Example(Sample sample, List<Passage> passages, boolean caughtByRules) {
    /** The public training set, and the samples written for this project. */
    static List<Example> forTraining(Path shared) {
        List<Sample> samples = new ArrayList<>(Sample.read(shared.resolve("poisoning/train.jsonl")));
        samples.addAll(WrittenSamples.all());
        List<Detector> rules = ServiceLoader.load(Detector.class).stream()
                .map(ServiceLoader.Provider::get)
                .filter(detector -> !(detector instanceof InjectionClassifier))
                .toList();
        return samples.stream()
                .map(sample -> of(sample, rules))
                .filter(example -> !example.passages().isEmpty())
                .toList();
    }

    private static Example of(Sample sample, List<Detector> rules) {
        Specimen specimen = Specimen.of(sample.text(), Origin.UNKNOWN);
        List<Passage> passages = new ArrayList<>();
        Features.extract(Reading.of(specimen), passages::add);
        // The decoders ask the shipped classifier what a decoded text says, which must not leak into training.
        boolean caught = rules.stream()
                .flatMap(rule -> rule.inspect(specimen).stream())
                .anyMatch(finding -> finding.flags() && !finding.reason().contains("This passage reads"));
        return new Example(sample, passages, caught);
    }
}
