package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SubjectSearch;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** What a host wrote while the officer was reading the preview. Once the erasure has begun, the write gate decides. */
public final class LateWrites {
    private final SubjectSearch search;
    private final MemoryRows rows;
    private final SourceDuties duties;
    private final PendingErasures unfinished;

    public LateWrites(SubjectSearch search, MemoryRows rows, SourceDuties duties, PendingErasures unfinished) {
        this.search = search;
        this.rows = rows;
        this.duties = duties;
        this.unfinished = unfinished;
    }

    /** Widens an erasure that is not in the ledger yet by those memories. */
    Pending addedTo(Sql sql, Pending pending) {
        boolean unwritten =
                pending.certifies() && Cases.entryOf(sql, pending.id()).isEmpty();
        List<Memory> late = unwritten ? storedSinceSearch(pending) : List.of();
        if (late.isEmpty()) {
            return pending;
        }
        List<MemoryRow> lateRows = rows.where(
                sql, "id IN " + Sql.LIST, late.stream().map(Memory::id).toList());
        duties.owe(sql, lateRows.stream().map(MemoryRow::row).toList(), SourceDuties.Cause.ERASURE, pending.id());
        Report.update(sql, pending.id(), report -> report.alsoErased(late));
        Pending wider = pending.alsoErasing(lateRows);
        sql.update("UPDATE erasure SET pending = NULL WHERE id = ?", pending.id());
        unfinished.add(sql, wider, "");
        return wider;
    }

    List<Memory> storedSinceSearch(Pending pending) {
        Set<String> known = new HashSet<>(pending.entry().left());
        known.addAll(pending.entry().memories());
        return search.after(pending.subject(), pending.position(), Progress.NONE).certain().stream()
                .map(Match::memory)
                .filter(memory ->
                        !known.contains(memory.id()) && !memory.state().held())
                .filter(memory -> !memory.storedAt().isAfter(pending.entry().at()))
                .toList();
    }
}
