package dev.memwarden.engine.read;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.Waiting;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The one read path. Search, context, get, list, history, blocks, checkpoints, the graph and facts only propose rows.
 * This class loads them, keeps those that {@link Visibility} allows and whose seal is intact, and logs what is served.
 *
 * <pre>{@code
 * List<Memory> memories = view.serve(agent, sql -> view.byRows(sql, agent, proposedRows));
 * }</pre>
 */
public final class AgentView {
    /** The audit log's word for a delete by an agent. */
    public static final String FORGET = "memory.forget";

    private static final int LAST_SERVED = 12;

    private final Database db;
    private final MemoryRows rows;
    private final Seals seals;
    private final BeforeReading retention;
    private final Unfinished unfinished;
    private final FactTimelines timelines;
    private final ServedLog log;

    public AgentView(
            Database db,
            MemoryRows rows,
            Seals seals,
            BeforeReading retention,
            Unfinished unfinished,
            FactTimelines timelines,
            ServedLog log) {
        this.db = db;
        this.rows = rows;
        this.seals = seals;
        this.retention = retention;
        this.unfinished = unfinished;
        this.timelines = timelines;
        this.log = log;
    }

    /**
     * For a search, which opens its own snapshot: applies retention, and gives the agent's latest writes their vectors so
     * that they are found by meaning too.
     */
    public void expire(Caller.Agent agent) {
        applyRetention(agent);
        unfinished.finish(spaces(agent), true);
    }

    /** Stops serving what is past its retention. */
    public void applyRetention(Caller.Agent agent) {
        retention.expire(() -> spaces(agent));
    }

    /** Reads from one snapshot, and logs nothing. */
    public <T> T read(Caller.Agent agent, Function<Sql, T> reading) {
        applyRetention(agent);
        unfinished.finish(spaces(agent), false);
        return db.read(reading);
    }

    /** Reads rows that the agent is about to be given, and logs that it was. */
    public List<Memory> serve(Caller.Agent agent, Function<Sql, List<MemoryRow>> reading) {
        List<Memory> memories =
                read(agent, reading).stream().map(MemoryRow::memory).toList();
        served(agent, memories);
        return memories;
    }

    /** Logs memories that the agent got by id or by name. An auditor who looks is not the agent. */
    public void served(Caller.Agent agent, List<Memory> memories) {
        if (agent.actor().role() != Actor.Role.AUDITOR) {
            served(agent, memories.stream().map(Memory::id).toList(), 0, null, Map.of());
        }
    }

    /**
     * Logs the outcome of a search.
     *
     * @param stable how many of the first ids have no rank
     * @param sketch a few bits of the query's vector
     * @param knownRows the rows of those ids that were just read
     */
    public void served(
            Caller.Agent agent, List<String> ids, int stable, @Nullable Long sketch, Map<String, Long> knownRows) {
        log.record(agent.actor().id(), agent.scope(), ids, stable, sketch, knownRows);
    }

    /** The space of the user's own memories. */
    public long space(Caller.Agent agent) {
        return seals.space(agent.scope(), Audience.USER);
    }

    /** The user's space, then those that the tenant and the app share. */
    public List<Long> spaces(Caller.Agent agent) {
        return seals.readableSpaces(agent.scope());
    }

    public boolean sees(Sql sql, Caller.Agent agent, MemoryRow row) {
        return Visibility.allows(agent.scope(), row)
                && seals.intact(row)
                && !rows.withdrawn(sql, row.memory())
                && !Waiting.isUnscreened(sql, row);
    }

    /** For a row that the caller has read already. */
    public boolean sees(Caller.Agent agent, MemoryRow row) {
        return db.read(sql -> sees(sql, agent, row));
    }

    public Optional<MemoryRow> byId(Sql sql, Caller.Agent agent, String id) {
        return rows.byId(sql, id).filter(row -> sees(sql, agent, row));
    }

    public Optional<MemoryRow> byRow(Sql sql, Caller.Agent agent, long number) {
        return rows.byRow(sql, number).filter(row -> sees(sql, agent, row));
    }

    /** Those that the agent may see, in the order given. */
    public List<MemoryRow> byRows(Sql sql, Caller.Agent agent, Collection<Long> numbers) {
        return numbers.stream()
                .flatMap(number -> byRow(sql, agent, number).stream())
                .toList();
    }

    /** Those that the agent may see of the rows that meet a condition, which may end in ORDER BY and LIMIT. */
    public List<MemoryRow> where(Sql sql, Caller.Agent agent, String condition, @Nullable Object... arguments) {
        return rows.where(sql, condition, arguments).stream()
                .filter(row -> sees(sql, agent, row))
                .toList();
    }

    /** The user's current memories of a kind, and of a key if one is given, oldest first. */
    public List<MemoryRow> current(Sql sql, Caller.Agent agent, String kind, @Nullable String key) {
        Conditions where = new Conditions()
                .and("space = ? AND kind = ? AND +" + Visibility.CURRENT, space(agent), kind)
                .andIfSet("key = ?", key);
        return where(sql, agent, where.sql() + " ORDER BY +row", where.arguments());
    }

    /** The agent's blocks and those shared with it, by label. Its own hides a shared one of the same label. */
    public List<MemoryRow> blocks(Sql sql, Caller.Agent agent, @Nullable String label) {
        Predicate<MemoryRow> own = row ->
                Visibility.ownerOfBlock(row.memory()).equals(agent.scope().agent());
        Map<String, MemoryRow> byLabel = new TreeMap<>();
        for (MemoryRow row : current(sql, agent, Kinds.BLOCK, label)) {
            byLabel.merge(
                    Objects.requireNonNullElse(row.memory().key(), row.memory().firstId()),
                    row,
                    (earlier, later) -> own.test(earlier) && !own.test(later) ? earlier : later);
        }
        return List.copyOf(byLabel.values());
    }

    /** The versions of a memory, oldest first, with those that this host deleted itself. */
    public List<MemoryRow> history(Sql sql, Caller.Agent agent, String id) {
        Predicate<MemoryRow> shown = row -> sees(sql, agent, row) || forgottenBy(sql, agent, row);
        return rows.byId(sql, id).filter(shown).stream()
                .flatMap(row -> rows.versions(sql, row.memory().firstId()).stream())
                .filter(shown)
                .toList();
    }

    /** A search's candidate, if its sealed row bears out what the index said. */
    public Optional<MemoryRow> candidate(Sql sql, Visibility search, long number) {
        Instant asOf = search.asOf();
        return rows.byRow(sql, number)
                .filter(row -> search.admits(row) && seals.intact(row) && (asOf == null || heldAt(sql, row, asOf)))
                .filter(row -> !Waiting.isUnscreened(sql, row));
    }

    /** What the agent was last served in its session, withheld since or not. It is for linking a write to, not to show. */
    public List<MemoryRow> lastServed(Sql sql, Caller.Agent agent) {
        return rows.byRows(sql, log.servedTo(sql, agent.scope(), LAST_SERVED));
    }

    /** The session's latest turns and tool calls, oldest first. Withheld ones keep their place: ask {@link #sees}. */
    public List<MemoryRow> latestTurns(Sql sql, Caller.Agent agent, int count) {
        List<MemoryRow> turns = new ArrayList<>(rows.where(
                sql, """
                space = ? AND session = ? AND +agent = ? AND +kind IN ('turn', 'tool_call')
                    AND lifecycle != 'superseded' AND NOT erasing ORDER BY row DESC LIMIT ?""", space(agent), agent.scope().session(), agent.scope().agent(), count));
        Collections.reverse(turns);
        return turns;
    }

    // What was deleted at another source, or by an officer, is served to no one.
    private boolean forgottenBy(Sql sql, Caller.Agent agent, MemoryRow row) {
        return !row.erasing()
                && row.memory().status() == Status.DELETED
                && row.state().inherited() == Status.ACTIVE
                && Visibility.inScope(agent.scope(), row.memory())
                && seals.intact(row)
                && !Waiting.isUnscreened(sql, row)
                && sql.exists(
                        "SELECT 1 FROM audit WHERE memory = ? AND +action = ? AND actor = ?",
                        row.row(),
                        FORGET,
                        agent.actor().id());
    }

    private boolean heldAt(Sql sql, MemoryRow row, Instant date) {
        return !rows.withdrawn(sql, row.memory())
                && timelines.heldAt(sql, row.row(), date).orElseGet(() -> wasTheVersionAt(sql, row, date));
    }

    /** The version that stood at a date is the last that had been written by then, or else the first. */
    private boolean wasTheVersionAt(Sql sql, MemoryRow row, Instant asOf) {
        List<MemoryRow> versions = rows.versions(sql, row.memory().firstId());
        MemoryRow standing = versions.get(0);
        for (MemoryRow later : versions) {
            Memory version = later.memory();
            Instant since = version.time().equals(standing.memory().time()) ? version.storedAt() : version.time();
            standing = since.isAfter(asOf) || version.state().quarantined() ? standing : later;
        }
        return standing.row() == row.row() && !row.memory().time().isAfter(asOf);
    }
}
