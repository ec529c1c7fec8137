package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.keys.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What recall takes from the extracted facts, and from corrections. */
public interface FactSignals {
    /** The user's lasting facts, in an order that changes only when they do. */
    List<Memory> profile(Caller.Agent agent);

    /** The rows of the facts near what the query names, and of their turns, weighted from 0 to 1. */
    Map<Long, Double> expand(Caller.Agent agent, String query, @Nullable Instant asOf);

    /**
     * The hits in their order, checked against what was said later. A statement that ended one stands before it, and
     * one that may have stands after it.
     *
     * @param scopes whose later statements count: the reader's, and for a project its user's too
     * @param nearby other memories that the same search found, among which a correction may be
     */
    List<Reviewed> review(List<Caller.Agent> scopes, List<Hit> hits, List<Hit> nearby);
}
