package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.search.Recipients;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Counts what an erasure is about to remove, and notes who had it, while the memories are still there to ask. */
public final class Reporting {
    private final Recipients recipients;
    private final SourceRegistry sources;

    public Reporting(Recipients recipients, SourceRegistry sources) {
        this.recipients = recipients;
        this.sources = sources;
    }

    Report report(Sql sql, Plan plan, Request request, String officer, String approver, LedgerEntry entry) {
        Request.Intake intake = request.intake();
        boolean namesSubject = !plan.clean(intake.reference()).equals(intake.reference());
        Report.Case about = new Report.Case(
                request.id(),
                namesSubject ? Cases.referenceFor(request.id()) : intake.reference(),
                intake.law().label(),
                intake.received(),
                plan.clean(intake.ground()),
                request.identity() != null,
                plan.clean(officer),
                plan.clean(approver),
                entry.at(),
                entry.until());
        List<Memory> memories = plan.toErase().stream().map(MemoryRow::memory).toList();
        Report.Counts counts = new Report.Counts(
                plan.order().preview().searched(),
                Report.byKind(memories),
                plan.rewrites().size(),
                plan.held(),
                plan.undecided(),
                plan.kept());
        List<Recipients.Recipient> served =
                recipients.of(sql, plan.toErase().stream().map(MemoryRow::id).toList());
        List<Report.Served> agents = served.stream()
                .collect(Collectors.groupingBy(
                        one -> plan.clean(one.agent()),
                        TreeMap::new,
                        Collectors.summingLong(Recipients.Recipient::times)))
                .entrySet()
                .stream()
                .map(agent -> new Report.Served(agent.getKey(), agent.getValue()))
                .toList();
        return new Report(about, counts, agents, sources(sql, memories, served), null);
    }

    /** Where the memories came from, and every connected host, whose own transcripts may hold the person too. */
    private List<Report.Source> sources(Sql sql, List<Memory> memories, List<Recipients.Recipient> served) {
        Map<String, Long> records = new TreeMap<>();
        served.forEach(recipient -> records.put(recipient.host(), 0L));
        sources.all(sql).stream()
                .filter(source -> !memories.isEmpty() && source.kind().equals(SourceRegistry.HOST))
                .forEach(host -> records.put(host.id(), 0L));
        memories.stream()
                .map(Memory::source)
                .filter(Objects::nonNull)
                .forEach(source -> records.merge(source, 1L, Long::sum));
        return records.entrySet().stream()
                .flatMap(count -> sources.get(sql, count.getKey()).stream()
                        .filter(source -> !source.kind().equals(SourceRegistry.OFFICER)
                                && !source.kind().equals(SourceRegistry.EMBEDDED))
                        .map(source -> new Report.Source(source.id(), source.kind(), count.getValue(), false)))
                .toList();
    }
}
