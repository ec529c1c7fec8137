package dev.memwarden.engine.write;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.index.Importance;
import dev.memwarden.engine.index.IndexEntry;
import dev.memwarden.engine.screening.Verdict;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.Lineage.Edge;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The steps under the lock: check again, store with the audit entry in one transaction, and read back. */
final class Committer {
    private record Written(MemoryRow row, IndexEntry entry, long auditEntry) {}

    private static final int BULK = 32;

    private final Engine engine;
    private final DuplicateCheck admission;

    Committer(Engine engine, DuplicateCheck admission) {
        this.engine = engine;
        this.admission = admission;
    }

    List<WriteResult> commit(@Nullable String source, List<Prepared> batch, WriteHook hook) {
        if (batch.stream().allMatch(Prepared.Settled.class::isInstance)) {
            return batch.stream()
                    .map(settled -> ((Prepared.Settled) settled).result())
                    .toList();
        }
        return commit(at -> source, batch, hook, (sql, results) -> {});
    }

    List<WriteResult> commit(
            IntFunction<@Nullable String> sourceAt,
            List<Prepared> batch,
            WriteHook hook,
            BiConsumer<Sql, List<WriteResult>> last) {
        String source = batch.isEmpty() ? null : sourceAt.apply(0);
        // The lock is kept for the read-back, so that no other process can have erased what is looked for.
        return engine.db().maintain(locked -> {
            fit(locked, batch.size());
            List<Written> written = new ArrayList<>();
            List<WriteResult> results = engine.db().write(sql -> {
                List<WriteResult> outcomes = new ArrayList<>();
                for (Prepared item : batch) {
                    outcomes.add(
                            item instanceof Prepared.Ready ready
                                    ? store(sql, sourceAt.apply(outcomes.size()), ready, hook, written)
                                    : ((Prepared.Settled) item).result());
                }
                last.accept(sql, outcomes);
                // Found here, a dropped part takes the rest back with it. Found after the commit, it cannot.
                sql.flush();
                if (!areThere(sql, written)) {
                    throw notVerified(source);
                }
                return outcomes;
            });
            if (!engine.db().readBack(sql -> areThere(sql, written))) {
                throw notVerified(source);
            }
            return results;
        });
    }

    /** Stores the draft, checks it, shows it to the witness, and leaves nothing behind. */
    void rehearse(Prepared.Ready ready, BiConsumer<Sql, MemoryRow> witness) {
        engine.db().rehearse(sql -> {
            List<Written> written = new ArrayList<>();
            store(sql, null, ready, WriteHook.NONE, written);
            sql.flush();
            if (written.isEmpty() || !areThere(sql, written)) {
                throw notVerified(null);
            }
            witness.accept(sql, written.get(0).row());
            return true;
        });
    }

    private void fit(Sql sql, int writes) {
        if (writes >= BULK) {
            CipherConnections.fitToBulkWrites(sql, engine.options().journalSizeLimit());
        } else {
            CipherConnections.fitToSingleWrites(sql);
        }
    }

    private WriteResult store(
            Sql sql, @Nullable String source, Prepared.Ready ready, WriteHook hook, List<Written> written) {
        Draft draft = ready.draft();
        hook.before(sql, ready.given());
        DuplicateCheck.Decision decision = admission.decide(sql, ready.given(), draft, ready.keys());
        if (decision.refusal() != null) {
            return decision.refusal();
        }
        Optional<List<Edge>> parents = parents(sql, draft);
        if (parents.isEmpty()) {
            return new WriteResult.Rejected("A memory that this one comes from is gone, or is another user's.");
        }
        MemoryRow previous = decision.previous();
        Verdict verdict = engine.knowledge().screening().confirm(sql, source, draft, previous, ready.verdict());
        MemoryRow row = engine.states()
                .insert(sql, newRow(sql, source, ready, previous, verdict), parents.get())
                .orElseThrow(() -> notVerified(source));
        engine.paths().indexer().store(sql, row, ready.entry());
        engine.knowledge().screening().store(sql, row, verdict);
        long auditEntry = engine.audit()
                .append(
                        sql,
                        AuditChain.WRITE,
                        row,
                        Map.of(
                                "version",
                                row.memory().version(),
                                "status",
                                row.memory().status()));
        hook.stored(sql, ready.given(), row);
        engine.states().announce(sql, row);
        written.add(new Written(row, ready.entry(), auditEntry));
        // A listener may have put it on hold, or found it out of date.
        Memory memory = engine.rows()
                .byRow(sql, row.row())
                .orElseThrow(() -> notVerified(source))
                .memory();
        return memory.status() == Status.QUARANTINED
                ? new WriteResult.Quarantined(memory, verdict.findings())
                : new WriteResult.Stored(memory, verdict.findings());
    }

    private MemoryRow newRow(
            Sql sql, @Nullable String source, Prepared.Ready ready, @Nullable MemoryRow previous, Verdict verdict) {
        Draft draft = ready.draft();
        String id = Ids.random();
        String firstId = previous == null ? id : previous.memory().firstId();
        long version = previous == null
                ? 1
                : 1
                        + Math.max(
                                1,
                                sql.number(
                                        "SELECT max(version) FROM memory WHERE first_id = ? AND version > 1", firstId));
        MemoryState state = MemoryState.ACTIVE.withLifecycle(draft.lifecycle()).withQuarantined(verdict.quarantine());
        if (previous != null) {
            // A new version must not be a way out of a hold or a restriction.
            MemoryState before = previous.state();
            state = state.withHeld(before.held())
                    .withRestricted(before.restricted())
                    .withPinned(before.pinned());
        }
        Integer importance = draft.importance();
        Memory memory = new Memory(
                id,
                firstId,
                (int) version,
                draft.tier(),
                draft.kind(),
                draft.key(),
                draft.text(),
                draft.metadata(),
                draft.scope(),
                draft.audience(),
                draft.role(),
                draft.speaker(),
                draft.origin(),
                source,
                draft.sourceId(),
                draft.createdAt(),
                Instant.ofEpochMilli(engine.clock().millis()),
                importance != null ? importance : Importance.of(draft),
                state,
                verdict.trust());
        return MemoryRow.unstored(
                engine.seals().space(draft.scope(), draft.audience()),
                memory,
                previous != null ? previous.identity() : ready.keys().identity(),
                ready.keys().fingerprint());
    }

    /** Empty if a source is missing or belongs to another user. What was merely served may have gone since. */
    private Optional<List<Edge>> parents(Sql sql, Draft draft) {
        List<Edge> edges = new ArrayList<>();
        for (Link link : draft.links()) {
            Optional<MemoryRow> parent =
                    engine.rows().byId(sql, link.memoryId()).filter(row -> !row.erasing());
            boolean binding = link.relation() != Link.Relation.SERVED_BEFORE;
            if (binding
                    && parent.filter(row -> Lineage.mayDerive(
                                    draft.scope(), row.memory().scope()))
                            .isEmpty()) {
                return Optional.empty();
            }
            parent.ifPresent(row -> edges.add(new Edge(row.row(), link.relation())));
        }
        return Optional.of(edges);
    }

    private boolean areThere(Sql sql, List<Written> written) {
        Map<MemoryRow, IndexEntry> entries = new HashMap<>();
        written.forEach(one -> entries.put(one.row(), one.entry()));
        return written.stream().allMatch(one -> isThere(sql, one))
                && engine.paths().indexer().holds(sql, entries);
    }

    private boolean isThere(Sql sql, Written written) {
        MemoryRow expected = written.row();
        return engine.rows()
                        .byId(sql, expected.id())
                        .filter(found -> Arrays.equals(found.seal(), expected.seal())
                                && engine.seals().intact(found))
                        .filter(found -> found.parents() == engine.lineage().countSources(sql, found.row()))
                        .isPresent()
                && sql.exists(
                        "SELECT 1 FROM audit WHERE number = ? AND subject = ?", written.auditEntry(), expected.id());
    }

    private VaultException notVerified(@Nullable String source) {
        return engine.operations().pipeline().verificationFailed(source);
    }
}
