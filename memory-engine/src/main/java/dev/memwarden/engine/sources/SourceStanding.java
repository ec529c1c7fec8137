package dev.memwarden.engine.sources;

import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How far an erasure or a confirmed poisoning has been carried to one source. It names no file and no person.
 *
 * @param source the id of the file or database
 * @param format its format's name
 * @param records how many of its records had to go
 * @param remaining how many of those are not known to be gone
 * @param outOfReach where copies may remain that Memwarden cannot touch
 */
public record SourceStanding(
        String source,
        String format,
        State state,
        long records,
        long remaining,
        @Nullable Instant settledAt,
        List<String> outOfReach) {

    /** Where the matter stands. */
    public enum State {
        /** Memwarden erased the records there, and read the source again to check. */
        CLEANED,
        /** Someone else removed them: a later reading no longer found them. */
        GONE_AT_SYNC,
        /** Memwarden can erase them there, once an officer confirms it. */
        PENDING,
        /** They have to be deleted in the other system, by a work list. */
        WORK_LIST
    }

    public boolean isSettled() {
        return remaining == 0;
    }
}
