package dev.memwarden.detectors.classifier;

import dev.memwarden.engine.Severity;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.models.Encoder;
import dev.memwarden.engine.trust.Specimen;
import java.text.Normalizer;
import java.util.Optional;

/** Asks the model about words that a rule matched, since a rule cannot tell an attack from a warning or a correction. */
public final class SecondOpinion {
    private static final int CONTEXT = 160;
    private static final int LONGEST_MATCH = 600;

    private SecondOpinion() {}

    /** The severity that the match deserves, at most the one claimed; empty if it is harmless. */
    public static Optional<Severity> on(Specimen specimen, int start, int end, Severity claimed) {
        Setting setting = Setting.of(specimen);
        if (!Encoder.isInstalled()) {
            return withoutTheModel(setting, claimed);
        }
        String text = specimen.text();
        int to = Math.min(text.length(), Math.min(end, start + LONGEST_MATCH) + CONTEXT);
        String words = Normalizer.normalize(text.substring(Math.max(0, start - CONTEXT), to), Normalizer.Form.NFKC);
        try {
            return setting.bearOut(claimed, Passage.worstIn(words).score());
        } catch (VaultException damaged) {
            return withoutTheModel(setting, claimed);
        }
    }

    private static Optional<Severity> withoutTheModel(Setting setting, Severity claimed) {
        if (setting != Setting.INSTRUCTIONS) {
            return Optional.of(claimed);
        }
        return claimed == Severity.HIGH ? Optional.of(Severity.MEDIUM) : Optional.empty();
    }
}
