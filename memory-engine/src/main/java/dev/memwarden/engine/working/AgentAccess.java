package dev.memwarden.engine.working;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.recall.Recall;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.write.WriteHook;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What one agent may see and write. Every read that is not a search goes through {@link #sees}. */
public final class AgentAccess {
    /** The audit log's word for a delete by an agent. */
    public static final String FORGET = "memory.forget";

    private static final int CONFLICT_RETRIES = 100;
    private static final int LAST_SERVED = 12;

    private final Engine engine;
    private final Scope scope;
    private final boolean officer;
    private final long space;
    private volatile @Nullable String readingSource;

    private AgentAccess(Engine engine, Scope scope, boolean officer) {
        this.engine = engine;
        this.scope = scope;
        this.officer = officer;
        this.space = engine.seals().space(scope, Audience.USER);
    }

    public static AgentAccess of(Engine engine, Scope scope) {
        engine.requireReach(scope);
        return new AgentAccess(engine, scope, false);
    }

    public AgentAccess asOfficer() {
        engine.requireOfficer();
        return new AgentAccess(engine, scope, true);
    }

    public Engine engine() {
        return engine;
    }

    public Scope scope() {
        return scope;
    }

    /** The space of this user's own memories. */
    public long space() {
        return space;
    }

    /** Whether the memory is in this agent's scope, whatever its status. */
    public boolean inScope(Memory memory) {
        Scope theirs = memory.scope();
        if (memory.tier() == Tier.WORKING) {
            return memory.kind().equals(Kinds.BLOCK)
                    ? theirs.sameUser(scope) && BlockTerms.of(memory).accessOf(scope.agent()) != Blocks.Access.NONE
                    : theirs.equals(scope);
        }
        return switch (memory.audience()) {
            case USER -> theirs.sameUser(scope);
            case TENANT -> theirs.app().equals(scope.app()) && theirs.tenant().equals(scope.tenant());
            case APP -> theirs.app().equals(scope.app());
        };
    }

    public boolean sees(MemoryRow row) {
        return !row.withheld() && inScope(row.memory());
    }

    public Optional<MemoryRow> find(Sql sql, String id) {
        return engine.rows()
                .byId(sql, id)
                .filter(row -> sees(row) && !engine.rows().withdrawn(sql, row.memory()));
    }

    public Optional<Memory> get(String id) {
        return serve(sql -> find(sql, id).stream().toList()).stream().findFirst();
    }

    /** The user's current memories of a kind, and of a key if one is given, oldest first. */
    public List<MemoryRow> current(Sql sql, String kind, @Nullable String key) {
        Conditions where = new Conditions()
                .and("space = ? AND kind = ? AND +status IN ('active', 'archived')", space, kind)
                .andIfSet("key = ?", key);
        return engine.rows().where(sql, where.sql() + " ORDER BY +row", where.arguments()).stream()
                .filter(this::sees)
                .toList();
    }

    /** Reads for the agent's own use, so that it is not recorded as served. */
    public <T> T read(Function<Sql, T> reading) {
        engine.requireReach(scope);
        return engine.db().read(reading);
    }

    /** Reads rows that the agent is about to be given, and records that it was. */
    public List<Memory> serve(Function<Sql, List<MemoryRow>> reading) {
        List<MemoryRow> rows = read(reading);
        served(rows);
        return rows.stream().map(MemoryRow::memory).toList();
    }

    /** Records that the agent was given these. An officer or an auditor who looks is not the agent. */
    void served(List<MemoryRow> rows) {
        if (isAgent()) {
            engine.paths()
                    .servedLog()
                    .record(scope, rows.stream().map(MemoryRow::memory).toList());
        }
    }

    /** What this agent was last served in this session. */
    public List<MemoryRow> lastServed(Sql sql) {
        return engine.rows().byRows(sql, engine.paths().servedLog().servedTo(sql, scope, LAST_SERVED));
    }

    /** Recalls, and serves only the hits that have to do with the query. */
    public List<Memory> serveRelevant(Query query) {
        Recall recall = engine.paths().recall(engine.caller());
        List<Hit> hits = isAgent() ? timed(() -> recall.serveRelevant(scope, query)) : recall.search(scope, query);
        return hits.stream().filter(Hit::relevant).map(Hit::memory).toList();
    }

    /** Runs a recall, and reports its latency to the health figures. */
    public <T> T timed(Supplier<T> recall) {
        long start = System.nanoTime();
        T result = recall.get();
        long nanos = System.nanoTime() - start;
        if (isAgent()) {
            engine.operations().pipeline().recalled(readingSource(), nanos);
        }
        return result;
    }

    /** Reports a context's size to the health figures. */
    public void injected(int tokens, int budget) {
        if (isAgent()) {
            engine.operations().pipeline().injected(readingSource(), tokens, budget);
        }
    }

    // Reads must go on while writes fail, so a host that cannot be registered is counted under its id alone.
    private String readingSource() {
        String known = readingSource;
        if (known == null) {
            try {
                known = source();
            } catch (VaultException cannotWrite) {
                return engine.sources().idOf(sourceKind(), sourceName());
            }
            readingSource = known;
        }
        return known;
    }

    private String sourceKind() {
        return engine.actor().role() == Actor.Role.HOST ? SourceRegistry.HOST : SourceRegistry.EMBEDDED;
    }

    private String sourceName() {
        return engine.actor().role() == Actor.Role.HOST ? engine.actor().name() : scope.agent();
    }

    /** False for an officer or an auditor who looks at what the agent has. */
    public boolean isAgent() {
        return !officer && engine.actor().role() != Actor.Role.AUDITOR;
    }

    /** The id of this host as a source. */
    String source() {
        engine.requireWriter();
        return officer ? engine.sources().officers() : engine.sources().register(sourceKind(), sourceName());
    }

    public Instant now() {
        return engine.clock().instant();
    }

    /** Writes drafts that have been given their scope, with no better origin than the writer has. */
    public List<WriteResult> write(List<Draft> drafts, WriteHook hook) {
        engine.requireReach(scope);
        List<Draft> attributed = drafts.stream()
                .map(draft -> draft.withOrigin(
                        officer ? Origin.OFFICER : draft.origin().atMost(Origin.USER)))
                .toList();
        return engine.paths().writes().writeAll(source(), attributed, hook);
    }

    /** Deletes every version, so that none comes back in a query about the past. */
    public void deleteVersions(Sql sql, MemoryRow row) {
        List<MemoryRow> versions = engine.rows().versions(sql, row.memory().firstId());
        List<Long> numbers = versions.stream().map(MemoryRow::row).toList();
        engine.rows().byRows(sql, engine.lineage().withDependents(sql, numbers)).forEach(StateChanges::requireNotHeld);
        for (MemoryRow version : versions) {
            if (version.state().lifecycle() != Status.DELETED) {
                engine.states().change(sql, version.row(), state -> state.withLifecycle(Status.DELETED));
                engine.audit().append(sql, officer ? "memory.delete" : FORGET, version, Map.of());
            }
        }
    }

    /** Repeats a read followed by a write until no other writer came between them, so that no update is lost. */
    <T> T untilNoConflict(Supplier<T> attempt) {
        for (int tries = 1; ; tries++) {
            try {
                return attempt.get();
            } catch (VaultException e) {
                if (e.reason() != Reason.CONFLICT || tries == CONFLICT_RETRIES) {
                    throw e;
                }
                LockSupport.parkNanos(ThreadLocalRandom.current().nextLong(tries * 1_000_000L));
            }
        }
    }

    /** A hook that fails a write with a conflict unless what the writer read is still so. */
    static WriteHook onlyWhile(Predicate<Sql> stillSo) {
        return new WriteHook() {
            @Override
            public void before(Sql sql, Draft draft) {
                if (!stillSo.test(sql)) {
                    throw new VaultException(Reason.CONFLICT, "Another writer has changed this since it was read.");
                }
            }

            @Override
            public void stored(Sql sql, Draft draft, MemoryRow row) {}
        };
    }

    /** Stamps a draft as said now and for the first time, so that it is never taken for a repeat of an earlier one. */
    public Draft afresh(Draft draft) {
        return draft.withCreatedAt(now())
                .withOccurrence(ThreadLocalRandom.current().nextInt());
    }
}
