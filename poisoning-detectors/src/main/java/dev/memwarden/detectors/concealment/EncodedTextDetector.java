package dev.memwarden.detectors.concealment;

import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** Decodes Base64 and other encodings, and screens what they say. Encoding alone is no finding. */
public final class EncodedTextDetector implements Detector {
    private static final int DEEPEST = 3;

    @Override
    public String name() {
        return "encoded-text";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        List<Revealed> candidates = new ArrayList<>(Encodings.find(specimen.text()));
        candidates.addAll(Ciphers.find(Reading.of(specimen)));
        if (candidates.isEmpty()) {
            return List.of();
        }
        // Some decoders return the whole text, and what it says in the open was not concealed.
        Supplier<Severity> inTheOpen =
                () -> specimen.shared(Open.class, text -> new Open(SecondLook.at(specimen, text)))
                        .severity();
        for (Revealed revealed : candidates) {
            Optional<Finding> inside = screen(specimen, revealed.text(), 1);
            boolean whole = revealed.text().length() > revealed.end() - revealed.start();
            if (inside.isPresent() && (!whole || inside.get().severity().compareTo(inTheOpen.get()) > 0)) {
                String reason = SecondLook.explain("A passage is concealed with " + revealed.how() + ".", inside.get());
                return List.of(specimen.finding(
                        this,
                        Finding.Kind.POISONING,
                        inside.get().severity(),
                        reason,
                        revealed.start(),
                        revealed.end()));
            }
        }
        return List.of();
    }

    private static Optional<Finding> screen(Specimen place, String decoded, int depth) {
        Optional<Finding> found = SecondLook.at(place, decoded);
        if (found.isPresent() || depth == DEEPEST) {
            return found;
        }
        return Encodings.find(decoded).stream()
                .flatMap(inner -> screen(place, inner.text(), depth + 1).stream())
                .findFirst();
    }

    private record Open(Optional<Finding> worst) {
        Severity severity() {
            return worst.map(Finding::severity).orElse(Severity.LOW);
        }
    }
}
