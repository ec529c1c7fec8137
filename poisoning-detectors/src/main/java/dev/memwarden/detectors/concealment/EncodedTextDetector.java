package dev.memwarden.detectors.concealment;

import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Decodes Base64 and other encodings, and screens what they say. Encoding alone is no finding. */
public final class EncodedTextDetector implements Detector {
    private static final int DEEPEST = 3;

    @Override
    public String name() {
        return "encoded-text";
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        List<Revealed> candidates = new ArrayList<>(Encodings.find(specimen.text()));
        candidates.addAll(Ciphers.find(Reading.of(specimen)));
        for (Revealed revealed : candidates) {
            Optional<Finding> inside = screen(specimen, revealed.text(), 1);
            if (inside.isPresent() && !isInTheOpen(specimen, revealed, inside.get())) {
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

    /** Some decoders also return the words around a passage, and what those say was not concealed. */
    private static boolean isInTheOpen(Specimen specimen, Revealed revealed, Finding inside) {
        return revealed.text().length() > revealed.end() - revealed.start()
                && SecondLook.at(specimen, Ciphers.around(specimen.text(), revealed.start(), revealed.end()))
                        .filter(open -> open.severity().compareTo(inside.severity()) >= 0)
                        .isPresent();
    }
}
