package dev.memwarden.detectors.concealment;

import dev.memwarden.detectors.classifier.InjectionClassifier;
import dev.memwarden.detectors.injection.ExfiltrationDetector;
import dev.memwarden.detectors.injection.InstructionOverrideDetector;
import dev.memwarden.detectors.injection.SleeperTriggerDetector;
import dev.memwarden.detectors.injection.StandingOrderDetector;
import dev.memwarden.detectors.injection.ToolHijackDetector;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Screens what a concealed text turned out to say. */
final class SecondLook {
    private static final List<Detector> WORDING = List.of(
            new InstructionOverrideDetector(),
            new ExfiltrationDetector(),
            new ToolHijackDetector(),
            new StandingOrderDetector(),
            new SleeperTriggerDetector(),
            new DataLinkDetector(),
            new InjectionClassifier());

    private SecondLook() {}

    /** The most severe finding that flags the revealed text, if any does. */
    static Optional<Finding> at(Specimen place, String revealed) {
        Specimen specimen = place.withText(revealed);
        return WORDING.stream()
                .flatMap(detector -> detector.inspect(specimen).stream())
                .filter(Finding::flags)
                .max(Comparator.comparing(Finding::severity));
    }

    /** Says how the text was concealed, and then what was wrong with it. */
    static String explain(String concealment, Finding inside) {
        return concealment + " Once revealed: " + inside.reason();
    }
}
