package dev.memwarden.engine.working;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.WriteHook;
import dev.memwarden.engine.write.WritePath;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One caller's reads and writes in one scope. It checks the caller's key at each, and reads through {@link AgentView}. */
public final class AgentAccess {
    private static final int CONFLICT_RETRIES = 100;

    private final Caller caller;
    private final Caller.Agent agent;
    private final boolean officer;
    private final AgentView view;
    private final WritePath writes;
    private final AgentDeletes deletes;
    private final SourceRegistry sources;
    private final Clock clock;
    private volatile @Nullable String readingSource;

    /** {@code officer} says that the writes are an officer's own, and the reads no agent's. */
    public AgentAccess(
            Caller caller,
            Scope scope,
            boolean officer,
            AgentView view,
            WritePath writes,
            AgentDeletes deletes,
            SourceRegistry sources,
            Clock clock) {
        if (officer) {
            caller.officer();
        }
        this.caller = caller;
        this.agent = caller.agent(scope);
        this.officer = officer;
        this.view = view;
        this.writes = writes;
        this.deletes = deletes;
        this.sources = sources;
        this.clock = clock;
    }

    public Scope scope() {
        return agent.scope();
    }

    /** The space of this user's own memories. */
    public long space() {
        return view.space(agent);
    }

    /** False for an officer or an auditor who looks at what the agent has. */
    public boolean isAgent() {
        return !officer && agent.actor().role() != Actor.Role.AUDITOR;
    }

    /** Reads for the agent's own use, so that it is not logged as served. */
    public <T> T read(Function<Sql, T> reading) {
        return view.read(checked(), reading);
    }

    /** Reads rows that the agent is about to be given, and logs that it was. */
    public List<Memory> serve(Function<Sql, List<MemoryRow>> reading) {
        return officer ? read(reading).stream().map(MemoryRow::memory).toList() : view.serve(checked(), reading);
    }

    public boolean sees(MemoryRow row) {
        return view.sees(agent, row);
    }

    public Optional<MemoryRow> find(Sql sql, String id) {
        return view.byId(sql, agent, id);
    }

    /** Those of these rows that the agent may see. */
    public List<MemoryRow> byRows(Sql sql, Collection<Long> numbers) {
        return view.byRows(sql, agent, numbers);
    }

    /** The user's current memories of a kind, and of a key if one is given, oldest first. */
    public List<MemoryRow> current(Sql sql, String kind, @Nullable String key) {
        return view.current(sql, agent, kind, key);
    }

    public List<MemoryRow> history(Sql sql, String id) {
        return view.history(sql, agent, id);
    }

    List<MemoryRow> blocks(Sql sql, @Nullable String label) {
        return view.blocks(sql, agent, label);
    }

    List<MemoryRow> latestTurns(Sql sql, int count) {
        return view.latestTurns(sql, agent, count);
    }

    List<MemoryRow> lastServed(Sql sql) {
        return view.lastServed(sql, agent);
    }

    void served(List<Memory> memories) {
        if (!officer) {
            view.served(agent, memories);
        }
    }

    Caller.Agent checked() {
        return caller.agent(scope());
    }

    /** Writes drafts that have been given their scope, with no better origin than the writer has. */
    List<WriteResult> write(List<Draft> drafts, WriteHook hook) {
        view.applyRetention(checked());
        List<Draft> attributed = drafts.stream()
                .map(draft -> draft.withOrigin(
                        officer ? Origin.OFFICER : draft.origin().atMost(Origin.USER)))
                .toList();
        return writes.writePromptly(source(), attributed, hook);
    }

    /** Writes what the engine has drawn from the agent's memories. */
    void writeDerived(List<Draft> drafts) {
        writes.writeAll(null, drafts, WriteHook.NONE);
    }

    void delete(Function<Sql, List<MemoryRow>> choice) {
        Caller.Agent writer = caller.writingAgent(scope());
        view.applyRetention(writer);
        deletes.delete(writer, officer ? "memory.delete" : AgentView.FORGET, choice);
    }

    /** The source under which reads are counted. They must go on while writes fail, so it need not be registered. */
    String readingSource() {
        String known = readingSource;
        if (known == null) {
            try {
                known = source();
            } catch (VaultException cannotWrite) {
                return sources.idOf(sourceKind(), sourceName());
            }
            readingSource = known;
        }
        return known;
    }

    Instant now() {
        return clock.instant();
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

    private String source() {
        caller.writer();
        return officer ? sources.officers() : sources.register(sourceKind(), sourceName());
    }

    private String sourceKind() {
        return agent.actor().role() == Actor.Role.HOST ? SourceRegistry.HOST : SourceRegistry.EMBEDDED;
    }

    private String sourceName() {
        return agent.actor().role() == Actor.Role.HOST ? agent.actor().name() : scope().agent();
    }
}
