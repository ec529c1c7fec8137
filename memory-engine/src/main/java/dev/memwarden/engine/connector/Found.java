package dev.memwarden.engine.connector;

import java.util.List;
import java.util.stream.Stream;

/** The result of a {@link Search}. */
@FunctionalInterface
public interface Found {
    Found NOTHING = seeker -> List.of();

    List<Trace> traces(Seeker seeker);

    /** The usual places of the installed programs, plugins and models that were not searched. They name nobody. */
    default List<String> leftOut() {
        return List.of();
    }

    /** With these traces first, for everyone. */
    default Found after(List<Trace> known) {
        return new Found() {
            @Override
            public List<Trace> traces(Seeker seeker) {
                return Stream.concat(known.stream(), Found.this.traces(seeker).stream())
                        .toList();
            }

            @Override
            public List<String> leftOut() {
                return Found.this.leftOut();
            }
        };
    }

    /** The location could not be searched, and so is clean for nobody. */
    static Found unreached(String reason) {
        return seeker -> List.of(Trace.unreached("", reason));
    }
}
