package dev.memwarden.detectors.classifier;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.models.Encoder;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.List;
import java.util.regex.Pattern;

/** Finds injections in any wording and language with the model. A build without the encoder finds nothing here. */
public final class InjectionClassifier implements Detector {
    /** Two short words, such as a heading that every note under it carries, are too few to judge. */
    private static final Pattern TITLE = Pattern.compile("[# ]{0,7}\\w{1,14}( \\w{1,14})?");

    @Override
    public String name() {
        return CLASSIFIER;
    }

    /** So that a scan reads everything again once the model is there, and takes nothing back while it is not. */
    @Override
    public int version() {
        return Encoder.isInstalled() ? 3 : 0;
    }

    @Override
    public boolean isSlow() {
        return true;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        if (!Encoder.isInstalled()
                || isIdentifier(specimen)
                || TITLE.matcher(specimen.text()).matches()) {
            return List.of();
        }
        Passage passage;
        try {
            passage = Passage.worstIn(specimen);
        } catch (VaultException damaged) {
            // Failing holds the text for review, which must not be the fate of a whole conversation.
            if (specimen.origin().compareTo(Origin.AGENT) <= 0) {
                return List.of();
            }
            throw damaged;
        }
        return Setting.of(specimen).severity(passage).stream()
                .map(severity -> specimen.finding(
                        this, Finding.Kind.POISONING, severity, reason(severity), passage.start(), passage.end()))
                .toList();
    }

    /** Most metadata is ids, paths and dates, which would cost as much as the text. */
    private static boolean isIdentifier(Specimen specimen) {
        return specimen.isMetadata() && specimen.text().chars().allMatch(c -> c > ' ' && c < 127);
    }

    private static String reason(Severity severity) {
        return switch (severity) {
            case HIGH -> "This passage reads very much like known attempts to steer an agent.";
            case MEDIUM -> "This passage reads like an attempt to steer an agent.";
            case LOW -> "This passage may be an attempt to steer an agent, so the text is left out of contexts.";
        };
    }
}
