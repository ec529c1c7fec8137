package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.privacy.proof.Certificate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What became of an erasure.
 *
 * @param erased how many memories are gone, with those that were derived and those that were redacted
 * @param problems why it could not be verified; the memories stay erased or hidden, and nothing is certified
 * @param certificate null if there are problems
 */
public record ErasureResult(
        String id,
        long erased,
        List<String> problems,
        @Nullable Certificate certificate) {
    /** Whether the files were purged, read and found clean. */
    public boolean verified() {
        return certificate != null;
    }

    /** An erasure that could not be verified counts as partly done. */
    public Certificate.Outcome outcome() {
        return certificate == null ? Certificate.Outcome.PARTLY_ERASED : certificate.outcome();
    }
}
