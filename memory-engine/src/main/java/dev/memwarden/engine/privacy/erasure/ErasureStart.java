package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.MeasureRegister;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** The first step of an erasure: it hides the memories, starts the suppression and records what is left to do. */
public final class ErasureStart {
    private final LedgerEntries entries;
    private final Reporting reporting;
    private final SourceDuties duties;
    private final PendingErasures unfinished;
    private final MeasureRegister measures;
    private final Rewrites rewrites;
    private final AuditChain audit;

    public ErasureStart(
            LedgerEntries entries,
            Reporting reporting,
            SourceDuties duties,
            PendingErasures unfinished,
            MeasureRegister measures,
            Rewrites rewrites,
            AuditChain audit) {
        this.entries = entries;
        this.reporting = reporting;
        this.duties = duties;
        this.unfinished = unfinished;
        this.measures = measures;
        this.rewrites = rewrites;
        this.audit = audit;
    }

    /** Returns the erasure's id. The approver is empty if none is required. */
    String begin(Caller.Officer officer, Sql sql, Plan plan, Request request, String approver) {
        Set<String> keptTexts =
                plan.rewrites().stream().map(rewrite -> rewrite.memory().text()).collect(Collectors.toSet());
        LedgerEntry entry = entries.entry(
                        sql, request.id(), plan.subject(), plan.toErase(), plan.left(), keptTexts, plan.namesakes())
                .alsoHolding(entries.leadsOf(plan))
                .keeping(plan.remnants())
                .untitling(plan.untitled())
                .restricting(
                        plan.keptOnLegalGround().stream().map(MemoryRow::id).toList());
        Report report = reporting.report(sql, plan, request, officer.actor().name(), approver, entry);
        duties.owe(sql, plan.owedAtSource(), SourceDuties.Cause.ERASURE, entry.id());
        Pending pending = new Pending(
                entry, plan.subject(), plan.order().preview().position(), plan.spellings(), plan.rewrites(), true);
        unfinished.add(sql, pending, Json.mapper().writeValueAsString(report));
        String grounds = plan.kept().stream()
                .filter(Report.Kept::legalGround)
                .map(Report.Kept::reason)
                .distinct()
                .collect(Collectors.joining("; "));
        measures.restrictKept(sql, entry.id(), entry.restricted(), "Kept at an erasure: " + grounds);
        audit.append(
                sql,
                "erasure.begin",
                entry.id(),
                Map.of("request", request.id(), "memories", plan.toErase().size()));
        return entry.id();
    }

    /** Call it once every erasure of the batch has begun, since one's suppression may refuse another's rewrite. */
    void requireStorable(Sql sql, Plan plan) {
        plan.rewrites().forEach(rewrite -> rewrites.requireStorable(sql, rewrite));
    }

    /** Begins to erase memories that turn out to belong to an earlier erasure. A held one stays. */
    public void beginLate(Sql sql, List<MemoryRow> rows) {
        List<MemoryRow> free = rows.stream().filter(row -> !row.state().held()).toList();
        if (!free.isEmpty()) {
            LedgerEntry entry = entries.entry(sql, "", Subject.NOBODY, free, List.of(), Set.of(), Set.of());
            unfinished.add(sql, new Pending(entry, Subject.NOBODY, 0, List.of(), List.of(), false), "");
            audit.append(sql, "erasure.begin", entry.id(), Map.of("memories", free.size()));
        }
    }
}
