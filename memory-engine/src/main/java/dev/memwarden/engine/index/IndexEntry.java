package dev.memwarden.engine.index;

import dev.memwarden.engine.models.Chunk;
import java.util.List;

/**
 * What the indexes need of a draft, worked out before the lock is taken.
 *
 * @param terms its distinct keywords, each followed by a blank
 */
public record IndexEntry(List<Chunk> chunks, String terms, TextTraits wording, int model) {
    /** Whether its vectors are left for later. */
    public boolean isWaiting() {
        return chunks.isEmpty();
    }

    @Override
    public String toString() {
        return "IndexEntry[" + chunks.size() + " chunks]";
    }
}
