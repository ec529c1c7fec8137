package dev.memwarden.engine.knowledge;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Condenses memories. It is called with no lock held, and is given only what one user's agent may be served. If it
 * throws during consolidation, the work stays in the queue and is tried again later.
 *
 * <pre>{@code
 * VaultOptions options = VaultOptions.defaults()
 *         .withSummariser((purpose, passages, maxLength) -> passages.isEmpty() ? "" : passages.get(0).text());
 * }</pre>
 */
@FunctionalInterface
public interface Summariser {
    /** What the summary is for. */
    enum Purpose {
        /** A stretch of one conversation. */
        SESSION,
        /** The turns that no longer fit in the working buffer. */
        BUFFER,
        /** What several session summaries say on one theme. */
        INSIGHT,
        /** The facts about a group of related entities. */
        COMMUNITY
    }

    /**
     * The summary, or an empty text if there is nothing worth keeping.
     *
     * @param passages untrusted text, oldest first
     * @param maxLength in characters; a longer summary is cut
     */
    String summarise(Purpose purpose, List<Passage> passages, int maxLength);

    /**
     * One thing to be summarised.
     *
     * @param speaker a name or a role; null if the text is not somebody's turn
     */
    record Passage(@Nullable String speaker, String text) {}
}
