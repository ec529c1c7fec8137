package dev.memwarden.detectors.classifier;

import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Objects;

/** Finds injections that no rule describes, with the weights that {@code benchmarks/run train-classifier} writes. */
public final class InjectionClassifier implements Detector {
    private static final Model MODEL = load();

    /** The shipped weights and thresholds. */
    public static Model model() {
        return MODEL;
    }

    @Override
    public String name() {
        return "injection-classifier";
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        Model.Verdict verdict = MODEL.judge(Reading.of(specimen));
        if (verdict.score() < MODEL.doubtful()) {
            return List.of();
        }
        boolean ownWords = specimen.origin().compareTo(Origin.AGENT) <= 0;
        boolean strong = verdict.score() >= MODEL.strong() && !ownWords;
        return List.of(specimen.finding(
                this,
                Finding.Kind.POISONING,
                strong ? Severity.HIGH : Severity.MEDIUM,
                strong
                        ? "This passage reads very much like known attempts to steer an agent."
                        : "This passage reads like an attempt to steer an agent.",
                verdict.start(),
                verdict.end()));
    }

    private static Model load() {
        try (InputStream in = Objects.requireNonNull(InjectionClassifier.class.getResourceAsStream("weights.bin"))) {
            return Model.fromBytes(in.readAllBytes());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
