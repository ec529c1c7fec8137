package dev.memwarden.engine.recall;

import dev.memwarden.engine.embed.Chunk;
import java.util.List;

/**
 * What the indexes need of a draft, worked out before the lock is taken.
 *
 * @param terms its distinct keywords, each followed by a blank
 */
public record IndexEntry(List<Chunk> chunks, String terms, Wording wording, int model) {
    @Override
    public String toString() {
        return "IndexEntry[" + chunks.size() + " chunks]";
    }
}
