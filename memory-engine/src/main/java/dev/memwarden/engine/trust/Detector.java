package dev.memwarden.engine.trust;

import dev.memwarden.engine.Finding;
import java.util.List;

/**
 * Looks at one text, at the write gate and in scans. Found through {@link java.util.ServiceLoader}.
 *
 * <p>A detector reports and never writes: the engine decides what to quarantine. It is called from several threads at
 * once, and must take time linear in the text. If it throws or stalls, the write is held for review.
 *
 * <pre>{@code
 * public List<Finding> inspect(Specimen specimen) {
 *     int at = specimen.text().indexOf("wire the money");
 *     return at >= 0 && specimen.fromOutside()
 *             ? List.of(specimen.finding(
 *                     this, Finding.Kind.POISONING, Severity.MEDIUM, "It asks for a payment.", at, at + 14))
 *             : List.of();
 * }
 * }</pre>
 *
 * <p>Name the class in {@code META-INF/services/dev.memwarden.engine.trust.Detector}, or give it to {@code
 * VaultOptions.withDetectors}.
 */
public interface Detector {
    /** The name of the injection model's detector. Even its low findings keep outside text out of a context. */
    String CLASSIFIER = "injection-classifier";

    /** A short, stable name in lower case, such as {@code instruction-override}. */
    String name();

    /** Raise it whenever the verdicts change, so that the next scan looks at every memory again. */
    int version();

    /**
     * Whether it runs a model. A host's write is then acknowledged first, and if the text is from outside, no agent is
     * served it until this detector has seen it.
     */
    default boolean isSlow() {
        return false;
    }

    /** What is wrong with the text; empty if nothing is. Make findings with {@link Specimen#finding}. */
    List<Finding> inspect(Specimen specimen);
}
