package dev.memwarden.app.hosts.mcp;

import dev.memwarden.app.hosts.LineReader;
import org.jspecify.annotations.Nullable;

/** One line from the host, and the way back to it. */
public interface Message {
    int MAX_BYTES = 8 * 1024 * 1024;

    /** A session's lines. */
    interface Source {
        /** Null once the host is done. */
        @Nullable
        Message next();

        /** Whether the input is known to have ended before any call was answered, though it was read more slowly. */
        default boolean wasBatch() {
            return false;
        }
    }

    LineReader.Line line();

    /** Whether a process that has died since began on it. */
    boolean mayHaveRun();

    /** Comes before it uses the vault. If false it must not, and is not finished: another process will take it. */
    boolean begin();

    /** Ends it, with null if it gets no reply. */
    void finish(@Nullable String reply);
}
