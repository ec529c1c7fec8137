package dev.memwarden.engine.read;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.index.LoadedEntry;
import dev.memwarden.engine.knowledge.FactLookup;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;

/**
 * Which memories a search may rank. The index is asked before ranking, and the sealed row again before serving, so a
 * stale or altered index can hide a memory but never leak one.
 */
public final class Visibility implements Predicate<LoadedEntry> {
    private final Scope scope;
    private final Query query;
    private final Set<Status> statuses;
    private final int thread;

    public Visibility(Scope scope, Query query, Set<Status> statuses) {
        this.scope = scope;
        this.query = query;
        this.statuses = statuses;
        thread = LoadedEntry.threadOf(scope);
    }

    /** What an agent may be served. */
    public static Visibility forAgent(Scope scope, Query query) {
        Set<Status> statuses = EnumSet.of(Status.ACTIVE);
        if (query.includeArchived() || query.asOf() != null) {
            statuses.add(Status.ARCHIVED);
        }
        if (query.asOf() != null) {
            statuses.add(Status.SUPERSEDED);
        }
        return new Visibility(scope, query, statuses);
    }

    @Override
    public boolean test(LoadedEntry entry) {
        Instant asOf = query.asOf();
        String kind = query.kind();
        return entry.status != null
                && statuses.contains(entry.status)
                && wants(entry.tier)
                && (kind == null || entry.kind == kind.hashCode())
                && (entry.tier != Tier.WORKING || entry.thread == thread || entry.kind == Kinds.BLOCK.hashCode())
                // A fact may hold from before it was told, so its timeline decides.
                && (asOf == null
                        || entry.derived()
                        || !Instant.ofEpochMilli(entry.time).isAfter(asOf));
    }

    public boolean admits(Engine engine, Sql sql, MemoryRow row) {
        Memory memory = row.memory();
        return !row.erasing()
                && statuses.contains(memory.status())
                && wants(memory.tier())
                && (query.kind() == null || memory.kind().equals(query.kind()))
                && reaches(memory)
                && engine.seals().intact(row)
                && heldThen(engine, sql, row);
    }

    private boolean wants(Tier tier) {
        return query.tier() == null ? tier != Tier.WORKING : tier == query.tier();
    }

    private boolean reaches(Memory memory) {
        Scope owner = memory.scope();
        if (memory.tier() == Tier.WORKING) {
            return owner.sameUser(scope)
                    && owner.agent().equals(scope.agent())
                    && (memory.kind().equals(Kinds.BLOCK) || owner.session().equals(scope.session()));
        }
        return switch (memory.audience()) {
            case USER -> owner.sameUser(scope);
            case TENANT -> owner.app().equals(scope.app()) && owner.tenant().equals(scope.tenant());
            case APP -> owner.app().equals(scope.app());
        };
    }

    private boolean heldThen(Engine engine, Sql sql, MemoryRow row) {
        Instant asOf = query.asOf();
        if (asOf == null) {
            return true;
        }
        if (engine.rows().withdrawn(sql, row.memory())) {
            return false;
        }
        FactLookup facts = engine.knowledge().factLookup();
        if (facts.hasTimeline(sql, row.row())) {
            return facts.heldAt(sql, row.row(), asOf);
        }
        // Of a memory's versions, the one that stood then is the last that had been written, or else the first.
        List<MemoryRow> versions = engine.rows().versions(sql, row.memory().firstId());
        MemoryRow standing = versions.get(0);
        for (MemoryRow later : versions) {
            Memory version = later.memory();
            Instant since = version.time().equals(standing.memory().time()) ? version.storedAt() : version.time();
            standing = since.isAfter(asOf) || version.state().quarantined() ? standing : later;
        }
        return standing.row() == row.row() && !row.memory().time().isAfter(asOf);
    }
}
