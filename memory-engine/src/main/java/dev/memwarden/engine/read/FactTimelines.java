package dev.memwarden.engine.read;

import dev.memwarden.engine.store.Sql;
import java.time.Instant;
import java.util.Optional;

/** Knows when extracted facts held, which may be from before they were told. */
public interface FactTimelines {
    /** Whether the row is an extracted fact that held at that date. Empty for any other memory. */
    Optional<Boolean> heldAt(Sql sql, long row, Instant date);
}
