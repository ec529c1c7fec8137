package dev.memwarden.app.desktop.working;

import dev.memwarden.app.desktop.kit.page.PageContext;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.browse.MemoryOrder;
import dev.memwarden.engine.working.Blocks;
import dev.memwarden.engine.working.Checkpoints;
import dev.memwarden.engine.working.TurnBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** What the page reads and writes. None of it may run on the UI thread. */
record WorkingModel(PageContext context) {
    private static final int NEWEST = 2000;
    private static final int BUFFER_SIZE = 10;

    /** A thread's checkpoints of every status, oldest first. */
    record ThreadOf(Scope scope, String name, List<Checkpoints.Checkpoint> checkpoints) {
        Instant lastSaved() {
            return checkpoints.get(checkpoints.size() - 1).memory().time();
        }
    }

    List<Blocks.Block> blocks() {
        return current(MemoryFilter.ALL.with(Facet.KIND, Kinds.BLOCK))
                .map(Blocks.Block::of)
                .toList();
    }

    List<Memory> skills() {
        return current(MemoryFilter.ALL.with(Facet.TIER, Tier.PROCEDURAL)).toList();
    }

    List<ThreadOf> threads() {
        Map<List<Object>, List<Checkpoints.Checkpoint>> byThread = new LinkedHashMap<>();
        for (Memory memory : newest(MemoryFilter.ALL.with(Facet.KIND, Kinds.CHECKPOINT))) {
            Checkpoints.Checkpoint one = Checkpoints.Checkpoint.of(memory);
            byThread.computeIfAbsent(List.of(memory.scope(), one.thread()), key -> new ArrayList<>())
                    .add(0, one);
        }
        return byThread.values().stream()
                .map(all -> new ThreadOf(all.get(0).memory().scope(), all.get(0).thread(), all))
                .toList();
    }

    /** The last turn of each recent session. */
    List<Memory> sessions() {
        Set<Scope> seen = new HashSet<>();
        return newest(MemoryFilter.ALL.with(Facet.KIND, Kinds.TURN)).stream()
                .filter(turn -> seen.add(turn.scope()))
                .toList();
    }

    TurnBuffer.View buffer(Scope scope) {
        return provider(scope).buffer().read(BUFFER_SIZE);
    }

    Optional<String> resumesFrom(ThreadOf thread) {
        return provider(thread.scope).checkpoints().resume(thread.name).map(Checkpoints.Checkpoint::id);
    }

    /** Makes a change as the officer, and returns what to tell them. A refusal is thrown, and so stays in the dialog. */
    String write(Scope scope, Function<MemoryProvider, WriteResult> change) {
        return writeAll(scope, change.andThen(List::of));
    }

    String writeAll(Scope scope, Function<MemoryProvider, List<WriteResult>> change) {
        List<WriteResult> results = change.apply(provider(scope));
        results.forEach(result -> result.refusal().ifPresent(reason -> {
            throw VaultException.badInput(reason);
        }));
        if (results.stream().anyMatch(WriteResult.Quarantined.class::isInstance)) {
            return "Saved, but in quarantine. See Threats.";
        }
        return results.stream().allMatch(WriteResult.Duplicate.class::isInstance) ? "Nothing changed." : "Saved.";
    }

    private MemoryProvider provider(Scope scope) {
        MemoryProvider provider = context.vault().provider(scope);
        return context.canChange() ? provider.asOfficer() : provider;
    }

    private Stream<Memory> current(MemoryFilter filter) {
        return Stream.of(Status.QUARANTINED, Status.RESTRICTED, Status.ACTIVE, Status.ARCHIVED)
                .flatMap(status -> newest(filter.with(Facet.STATUS, status)).stream())
                .filter(memory -> memory.state().lifecycle() != Status.SUPERSEDED);
    }

    private List<Memory> newest(MemoryFilter filter) {
        return context.vault().memories().page(filter, MemoryOrder.NEWEST_FIRST, 0, NEWEST);
    }
}
