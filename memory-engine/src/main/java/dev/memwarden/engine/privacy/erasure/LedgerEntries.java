package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.ledger.Comebacks;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.Decision;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.search.LastingLeads;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the ledger's entry for an erasure or a rectification. */
public final class LedgerEntries {
    private final IdentifierHashes identifiers;
    private final Comebacks comebacks;
    private final Clock clock;

    public LedgerEntries(IdentifierHashes identifiers, Comebacks comebacks, Clock clock) {
        this.identifiers = identifiers;
        this.comebacks = comebacks;
        this.clock = clock;
    }

    /**
     * The ledger's entry for these memories and this subject, who may be {@link Subject#NOBODY}.
     *
     * @param keptTexts what is stored in their place, which an earlier version may equal and so must not suppress
     * @param namesakes the accounts of other people with the subject's name
     */
    public LedgerEntry entry(
            Sql sql,
            String request,
            Subject subject,
            Collection<MemoryRow> rows,
            List<String> left,
            Set<String> keptTexts,
            Set<Scope> namesakes) {

        Map<String, List<String>> hashes = identifiers.byTerm(subject);
        hashes.put(
                LedgerEntry.RECORD,
                rows.stream()
                        .filter(row -> !keptTexts.contains(row.memory().text()))
                        .map(row -> HexFormat.of().formatHex(row.fingerprint()))
                        .toList());
        if (!request.isEmpty()) {
            hashes.putAll(comebacks.hashesOf(sql, subject, rows, keptTexts, namesakes));
        }
        Instant now = Instant.ofEpochMilli(clock.millis());
        Instant until = now.atZone(ZoneOffset.UTC)
                .plusMonths(PrivacySettings.read(sql).suppressionMonths())
                .toInstant();
        List<String> ids = rows.stream().map(MemoryRow::id).toList();
        return new LedgerEntry(
                Ids.random(),
                "",
                request,
                identifiers.ofTenant(subject.tenant()),
                now,
                until,
                ids,
                left,
                hashes,
                List.of(),
                List.of(),
                List.of());
    }

    /** The hashes of what else the plan's subject was known by. */
    Map<String, List<String>> leadsOf(Plan plan) {
        Order order = plan.order();
        Set<String> erased = plan.toErase().stream().map(MemoryRow::id).collect(Collectors.toSet());
        return comebacks.hashesOf(LastingLeads.of(order.preview(), erased, match -> {
            Decision decision = order.decisions().getOrDefault(match.memory().id(), Decision.ERASE);
            return decision.keeps() && !decision.keepsOnLegalGround(match.clue());
        }));
    }
}
