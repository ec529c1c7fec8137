package dev.memwarden.engine.write;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.index.Importance;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.Lineage.Edge;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Stores one prepared draft in the open transaction: its row, links, index entries, findings and audit entry. */
public final class RowWriter {
    private final MemoryRows rows;
    private final StateChanges states;
    private final Seals seals;
    private final AuditChain audit;
    private final Indexer indexer;
    private final DuplicateCheck duplicates;
    private final Supplier<List<WriteCheck>> checks;
    private final Pipeline pipeline;
    private final Clock clock;

    public RowWriter(
            MemoryRows rows,
            StateChanges states,
            Seals seals,
            AuditChain audit,
            Indexer indexer,
            DuplicateCheck duplicates,
            Supplier<List<WriteCheck>> checks,
            Pipeline pipeline,
            Clock clock) {
        this.rows = rows;
        this.states = states;
        this.seals = seals;
        this.audit = audit;
        this.indexer = indexer;
        this.duplicates = duplicates;
        this.checks = checks;
        this.pipeline = pipeline;
        this.clock = clock;
    }

    WriteResult store(
            Sql sql, @Nullable String source, Prepared.Ready ready, WriteHook hook, List<ReadBack.Written> written) {
        Draft draft = ready.draft();
        hook.before(sql, ready.given());
        DuplicateCheck.Decision decision = duplicates.decide(sql, ready.given(), draft, ready.keys());
        if (decision.refusal() != null) {
            return decision.refusal();
        }
        Optional<List<Edge>> parents = parents(sql, draft, source == null);
        if (parents.isEmpty()) {
            return new WriteResult.Rejected(
                    "A memory that this one comes from is gone, was altered, or is another user's.");
        }
        MemoryRow previous = decision.previous();
        Verdict verdict = ready.verdict();
        for (WriteCheck check : checks.get()) {
            verdict = check.confirm(sql, source, draft, previous, verdict);
        }
        MemoryRow row = states.insert(sql, newRow(sql, source, ready, previous, verdict), parents.get())
                .orElseThrow(() -> pipeline.verificationFailed(source));
        indexer.store(sql, row, ready.entry());
        for (WriteCheck check : checks.get()) {
            check.store(sql, row, verdict);
        }
        long auditEntry = audit.append(
                sql,
                AuditChain.WRITE,
                row,
                Map.of("version", row.memory().version(), "status", row.memory().status()));
        hook.stored(sql, ready.given(), row);
        states.announce(sql, row);
        written.add(new ReadBack.Written(row, ready.entry(), auditEntry));
        // A listener may have put it on hold, or found it out of date.
        Memory memory = rows.byRow(sql, row.row())
                .orElseThrow(() -> pipeline.verificationFailed(source))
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
                Instant.ofEpochMilli(clock.millis()),
                importance != null ? importance : Importance.of(draft),
                state,
                verdict.trust());
        return MemoryRow.unstored(
                seals.space(draft.scope(), draft.audience()),
                memory,
                previous != null ? previous.identity() : ready.keys().identity(),
                ready.keys().fingerprint());
    }

    /** Empty if a source is missing or belongs to another user. What was merely served may have gone since. */
    private Optional<List<Edge>> parents(Sql sql, Draft draft, boolean derived) {
        List<Edge> edges = new ArrayList<>();
        for (Link link : draft.links()) {
            Optional<MemoryRow> parent = rows.byId(sql, link.memoryId()).filter(row -> !row.erasing());
            boolean binding = link.relation() != Link.Relation.SERVED_BEFORE;
            if (binding
                    && parent.filter(row -> Lineage.mayDerive(
                                    draft.scope(), row.memory().scope()))
                            .isEmpty()) {
                return Optional.empty();
            }
            // A fact or a summary would give an altered row's text a good seal.
            if (derived && parent.filter(row -> !seals.intact(row)).isPresent()) {
                return Optional.empty();
            }
            parent.ifPresent(row -> edges.add(new Edge(row.row(), link.relation())));
        }
        return Optional.of(edges);
    }
}
