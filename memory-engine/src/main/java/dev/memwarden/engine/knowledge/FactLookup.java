package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.recall.FactSignals;
import dev.memwarden.engine.recall.Reviewed;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What the engine's other parts ask of the facts.  */
public final class FactLookup implements FactSignals {
    private static final int PROFILE_FACTS = 40;

    private final Database db;
    private final AgentView view;
    private final Corrections corrections;

    public FactLookup(Database db, AgentView view, Corrections corrections) {
        this.corrections = corrections;
        this.db = db;
        this.view = view;
    }

    /** Whether an extracted fact held at that date. Empty for any other memory, which has no timeline. */
    public static Optional<Boolean> heldAt(Sql sql, long row, Instant date) {
        return sql.exists("SELECT 1 FROM triple WHERE memory = ?", row)
                ? Optional.of(sql.exists(
                        "SELECT 1 FROM span WHERE fact = ?1 AND coalesce(valid_from <= ?2, 1) AND coalesce(valid_to > ?2, 1)",
                        row,
                        date))
                : Optional.empty();
    }

    /** The user's lasting facts, in an order that changes only when they do. */
    @Override
    public List<Memory> profile(Caller.Agent agent) {
        return db.read(sql -> new UserGraph(view, agent, sql).essentials(PROFILE_FACTS)).stream()
                .map(Triple::fact)
                .toList();
    }

    /** The rows of the facts within two hops of what the query names, and of their turns, weighted from 0 to 1. */
    @Override
    public Map<Long, Double> expand(Caller.Agent agent, String query, @Nullable Instant asOf) {
        return db.read(sql -> new Expansion(sql, view.space(agent), asOf).from(query));
    }

    @Override
    public List<Reviewed> review(List<Caller.Agent> scopes, List<Hit> hits, List<Hit> nearby) {
        return corrections.review(scopes, hits, nearby);
    }

    /** The facts that this turn or fact has ended. */
    public List<Long> displacedBy(Sql sql, long row) {
        return sql.numbers("""
                SELECT DISTINCT s.fact FROM claim c JOIN span s ON s.ended_by = c.id
                WHERE c.turn = ?1 OR c.fact = ?1 AND s.fact <> ?1 OR c.successor = ?1""", row);
    }
}
