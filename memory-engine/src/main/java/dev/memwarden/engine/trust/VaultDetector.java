package dev.memwarden.engine.trust;

/**
 * Looks across one user's memories in a scan. Found through {@link java.util.ServiceLoader}. Like a {@link Detector} it
 * only reports, and must take linear time.
 */
public interface VaultDetector {
    /** A short, stable name in lower case. */
    String name();

    /** Raise it whenever the verdicts change, so that the next scan looks at every memory again. */
    int version();

    /** Calls {@link Survey#report} for what it finds. It need only start from the entries that are new. */
    void inspect(Survey survey);
}
