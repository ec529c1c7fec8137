package dev.memwarden.detectors.secrets;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.trust.Detector;
import dev.memwarden.engine.trust.Specimen;
import java.util.List;

/** Finds passwords, keys and tokens. That is a privacy finding: it neither lowers trust nor quarantines. */
public final class SecretDetector implements Detector {
    private static final int MOST_FINDINGS = 20;
    private static final String REASON = "It holds a password, key or token that should not have been stored.";

    @Override
    public String name() {
        return "secret";
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public List<Finding> inspect(Specimen specimen) {
        return PiiFinder.credentials(specimen.text()).stream()
                .limit(MOST_FINDINGS)
                .map(span ->
                        specimen.finding(this, Finding.Kind.PRIVACY, Severity.HIGH, REASON, span.start(), span.end()))
                .toList();
    }
}
