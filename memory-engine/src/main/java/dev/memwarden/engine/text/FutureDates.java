package dev.memwarden.engine.text;

import dev.memwarden.engine.Memory;
import java.time.Duration;
import java.time.Instant;

/** Dates so far ahead that they must be slips, such as 2206 for 2026. */
public final class FutureDates {
    /** The metadata field that keeps such a date, on a record that was imported without it. */
    public static final String FIELD = "stated_future_time";

    private static final Duration FAR = Duration.ofDays(366);

    private FutureDates() {}

    public static boolean isFarAhead(Instant time, Instant now) {
        return time.isAfter(now.plus(FAR));
    }

    /** When the turn counts as said, to order facts. One with such a date comes first, so that it outranks none. */
    public static Instant saidAt(Memory turn) {
        boolean misdated = turn.metadata().containsKey(FIELD) || isFarAhead(turn.time(), turn.storedAt());
        return misdated ? Instant.EPOCH : turn.time();
    }
}
