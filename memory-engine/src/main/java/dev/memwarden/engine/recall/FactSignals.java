package dev.memwarden.engine.recall;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.keys.Caller;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What recall takes from the extracted facts. */
public interface FactSignals {
    /** The user's lasting facts, in an order that changes only when they do. */
    List<Memory> profile(Caller.Agent agent);

    /** The rows of the facts near what the query names, and of their turns, weighted from 0 to 1. */
    Map<Long, Double> expand(Caller.Agent agent, String query, @Nullable Instant asOf);
}
