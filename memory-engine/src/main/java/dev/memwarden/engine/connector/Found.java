package dev.memwarden.engine.connector;

import java.util.List;

/** The result of a {@link Search}. */
@FunctionalInterface
public interface Found {
    Found NOTHING = seeker -> List.of();

    List<Trace> traces(Seeker seeker);

    /** The location could not be searched, and so is clean for nobody. */
    static Found unreached(String reason) {
        return seeker -> List.of(Trace.unreached("", reason));
    }
}
