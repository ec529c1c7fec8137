package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.knowledge.Summariser;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.WriteHook;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The working buffer's summary of a session's older turns. Each version rolls the turns since into the last. */
public final class RollingSummary {
    private static final String KEY = "buffer";
    private static final int MAX_NEW_TURNS = 200;

    private final Database db;
    private final MemoryRows rows;
    private final AgentView view;
    private final Digests digests;

    public RollingSummary(Database db, MemoryRows rows, AgentView view, Digests digests) {
        this.db = db;
        this.rows = rows;
        this.view = view;
        this.digests = digests;
    }

    /**
     * The summary of these turns, oldest first, and of those given before. It is written only when there is a new turn
     * or a source no longer stands, and never by an auditor. Call it outside a transaction.
     */
    public Optional<Memory> summarise(Caller.Agent agent, List<Memory> olderTurns, int maxLength) {
        Scope scope = agent.scope();
        MemoryRow latest = db.read(sql -> rows.first(
                        sql,
                        "space = ? AND kind = 'summary' AND key = ? AND +agent = ? AND +session = ? AND NOT erasing ORDER BY row DESC",
                        view.space(agent),
                        KEY,
                        scope.agent(),
                        scope.session()))
                .orElse(null);
        Optional<MemoryRow> base = Optional.ofNullable(latest)
                .filter(row -> Digests.stands(row) && db.read(sql -> view.sees(sql, agent, row)));
        Optional<Memory> unchanged =
                base.map(MemoryRow::memory).filter(summary -> summary.text().length() <= maxLength);
        List<MemoryRow> fresh = db.read(sql -> notYetIn(sql, agent, base, olderTurns));
        if (olderTurns.isEmpty()
                || (fresh.isEmpty() && (unchanged.isPresent() || base.isEmpty()))
                || agent.actor().role() == Actor.Role.AUDITOR) {
            return olderTurns.isEmpty() ? Optional.empty() : unchanged;
        }
        List<MemoryRow> sources = Stream.concat(base.stream(), fresh.stream()).toList();
        String text = digests.summarise(Summariser.Purpose.BUFFER, Digests.passages(sources), maxLength);
        if (text.isEmpty()) {
            return unchanged;
        }
        try {
            return digests.write(
                            Digests.draft(Tier.WORKING, Kinds.SUMMARY, text, sources)
                                    .withKey(KEY)
                                    .withScope(scope),
                            latest,
                            WriteHook.NONE)
                    .filter(summary -> summary.status() == Status.ACTIVE);
        } catch (VaultException e) {
            if (e.reason() != VaultException.Reason.CONFLICT) {
                throw e;
            }
            // Another thread has just rolled it forward.
            return unchanged;
        }
    }

    private List<MemoryRow> notYetIn(Sql sql, Caller.Agent agent, Optional<MemoryRow> base, List<Memory> turns) {
        List<MemoryRow> latest = turns.stream()
                .skip(Math.max(0, turns.size() - MAX_NEW_TURNS))
                .flatMap(turn -> view.byId(sql, agent, turn.id()).stream())
                .filter(Digests::stands)
                .toList();
        // A version written before a turn cannot cover it, so the walk is as short in a long session as in a new one.
        long oldest = latest.stream().mapToLong(MemoryRow::row).min().orElse(Long.MAX_VALUE);
        Set<Long> covered = new HashSet<>();
        base.ifPresent(summary -> covered.addAll(sql.numbers("""
                WITH RECURSIVE source (row) AS (SELECT ? UNION SELECT parent FROM link JOIN source ON child = row AND relation = 'derived' WHERE parent >= ?)
                SELECT row FROM source""", summary.row(), oldest)));
        return latest.stream().filter(turn -> !covered.contains(turn.row())).toList();
    }
}
