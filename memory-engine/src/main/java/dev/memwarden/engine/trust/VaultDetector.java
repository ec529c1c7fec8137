package dev.memwarden.engine.trust;

/**
 * Looks across one user's memories in a scan. Found through {@link java.util.ServiceLoader}. Like a {@link Detector} it
 * only reports, and must take linear time. If it throws, the scan lists it as failed, and the next scan tries the same
 * memories again.
 *
 * <pre>{@code
 * public void inspect(Survey survey) {
 *     for (Survey.Entry entry : survey.entries()) {
 *         if (entry.isNew() && survey.neighbours(entry, 0.95).size() > 5) {
 *             survey.report(entry, Finding.Kind.ANOMALY, Severity.LOW, "It has many near copies.", null, List.of());
 *         }
 *     }
 * }
 * }</pre>
 *
 * <p>Name the class in {@code META-INF/services/dev.memwarden.engine.trust.VaultDetector}.
 */
public interface VaultDetector {
    /** A short, stable name in lower case. */
    String name();

    /** Raise it whenever the verdicts change, so that the next scan looks at every memory again. */
    int version();

    /** Calls {@link Survey#report} for what it finds. It need only start from the entries that are new. */
    void inspect(Survey survey);
}
