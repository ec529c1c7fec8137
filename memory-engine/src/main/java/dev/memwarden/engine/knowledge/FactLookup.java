package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.recall.FactSignals;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the engine's other parts ask of the facts. Callers have checked the actor's reach. */
public final class FactLookup implements FactSignals {
    private static final int PROFILE_FACTS = 40;

    private final Database db;
    private final MemoryRows rows;
    private final Seals seals;

    public FactLookup(Database db, MemoryRows rows, Seals seals) {
        this.db = db;
        this.rows = rows;
        this.seals = seals;
    }

    /** Whether an extracted fact held at that date. False for any other memory: see {@link #hasTimeline}. */
    public boolean heldAt(Sql sql, long fact, Instant date) {
        return sql.exists(
                "SELECT 1 FROM span WHERE fact = ?1 AND coalesce(valid_from <= ?2, 1) AND coalesce(valid_to > ?2, 1)",
                fact,
                date);
    }

    /** Whether the row is an extracted fact, as opposed to one that was written or imported as it stands. */
    public boolean hasTimeline(Sql sql, long row) {
        return sql.exists("SELECT 1 FROM triple WHERE memory = ?", row);
    }

    /** The user's lasting facts, in an order that changes only when they do. */
    @Override
    public List<Memory> profile(Scope scope) {
        return db
                .read(sql -> new UserGraph(rows, sql, seals.space(scope, Audience.USER)).essentials(PROFILE_FACTS))
                .stream()
                .map(Triple::fact)
                .toList();
    }

    /** The rows of the facts within two hops of what the query names, and of their turns, weighted from 0 to 1. */
    @Override
    public Map<Long, Double> expand(Scope scope, String query, @Nullable Instant asOf) {
        return db.read(sql -> new Expansion(sql, seals.space(scope, Audience.USER), asOf).from(query));
    }

    /** The facts that this turn or fact has ended. */
    public List<Long> displacedBy(Sql sql, long row) {
        return sql.numbers("""
                SELECT DISTINCT s.fact FROM claim c JOIN span s ON s.ended_by = c.id
                WHERE c.turn = ?1 OR c.fact = ?1 AND s.fact <> ?1 OR c.successor = ?1""", row);
    }
}
