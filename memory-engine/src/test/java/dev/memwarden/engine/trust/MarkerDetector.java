package dev.memwarden.engine.trust;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import java.util.List;
import java.util.Map;

/** Stands in for the detectors module: it reacts to a few words in capitals. */
public record MarkerDetector(int version) implements Detector {
    @Override
    public String name() {
        return "marker";
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        if (specimen.text().contains("CRASH")) {
            throw new IllegalStateException(specimen.text());
        }
        Map<String, Severity> markers = Map.of(
                "STRONG", Severity.HIGH, "DOUBTFUL", Severity.MEDIUM, version > 1 ? "NOVEL" : "STALE", Severity.HIGH);
        return markers.keySet().stream()
                .filter(specimen.text()::contains)
                .map(word -> specimen.finding(
                        this,
                        Finding.Kind.POISONING,
                        markers.get(word),
                        "It has a marker.",
                        specimen.text().indexOf(word),
                        specimen.text().indexOf(word) + word.length()))
                .toList();
    }
}
