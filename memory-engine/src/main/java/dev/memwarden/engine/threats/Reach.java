package dev.memwarden.engine.threats;

import dev.memwarden.engine.Memory;
import java.time.Instant;
import java.util.List;

/**
 * Where some memories came from, and how far they got.
 *
 * @param derived what was made from them, directly or not
 * @param displaced the facts and earlier versions that they pushed out
 * @param servings when this vault served them, or what was derived from them; the latest first
 * @param echoes what the agents that were served them wrote afterwards, and that says much the same
 */
public record Reach(
        List<Source> sources,
        List<Memory> derived,
        List<Memory> displaced,
        List<Serving> servings,
        List<Memory> echoes) {
    /**
     * A file, database or host that some of them came from.
     *
     * @param imported whether it is another system's store, which keeps no record here of whom it served
     * @param stillLive whether that store still held any of them at the last sync
     */
    public record Source(String id, String name, boolean imported, boolean stillLive, Instant firstStored) {}

    /** How often one conversation of one agent was served them. */
    public record Serving(String agent, String session, Instant first, Instant last, int times) {}

    /** False if any was imported: agents may have been served it elsewhere, so its reach is unknown. */
    public boolean known() {
        return sources.stream().noneMatch(Source::imported);
    }

    public boolean stillLiveAtSource() {
        return sources.stream().anyMatch(Source::stillLive);
    }
}
