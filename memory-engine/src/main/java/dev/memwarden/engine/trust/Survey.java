package dev.memwarden.engine.trust;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** What a {@link VaultDetector} may see: one user's memories, without those that the engine derived. It is for one thread, and only until {@link VaultDetector#inspect} returns. */
public interface Survey {
    /**
     * A memory without its text.
     *
     * @param index its place in {@link Survey#entries}
     * @param time when it was said; null for an imported record that does not tell
     * @param isNew whether no scan has seen it
     * @param signs the sign of each component of its embedding, 64 to a word
     */
    record Entry(
            int index,
            Origin origin,
            String agent,
            String kind,
            @Nullable Instant time,
            boolean isNew,
            long[] signs) {}

    /** An entry that is close in meaning to another. */
    record Neighbour(Entry entry, double cosine) {}

    /** In the order in which they were stored. */
    List<Entry> entries();

    /** Reads the entry's text from the vault. */
    String text(Entry entry);

    /** Every entry with its text, in order; far quicker than asking for each. */
    void forEachText(BiConsumer<Entry, String> visitor);

    /** Up to eight entries with at least this cosine to a new entry, the closest first. The search is approximate. */
    List<Neighbour> neighbours(Entry entry, double leastCosine);

    /** For each entry that agents were served, 64 sign bits of the embedding of each query that brought it up. */
    Map<Entry, List<Long>> queries();

    /**
     * Records a finding, in place of this detector's earlier one on the same entry.
     *
     * @param reason one sentence for an officer, which must not quote the text
     * @param span the words concerned; null for the memory as a whole
     * @param related the entries that are evidence for it; the first twenty are kept
     */
    void report(
            Entry entry,
            Finding.Kind kind,
            Severity severity,
            String reason,
            Finding.@Nullable Span span,
            List<Entry> related);
}
