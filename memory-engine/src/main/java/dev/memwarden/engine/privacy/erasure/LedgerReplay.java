package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.MeasureRegister;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Begins again the erasures that the ledger has and the database has not seen, as after a restore. */
public final class LedgerReplay {
    private final Database db;
    private final MemoryRows rows;
    private final AuditChain audit;
    private final Ledger ledger;
    private final PendingErasures unfinished;
    private final MeasureRegister measures;
    private final Remnants remnants;
    private final LedgerSubjects recognition;

    public LedgerReplay(
            Database db,
            MemoryRows rows,
            AuditChain audit,
            Ledger ledger,
            PendingErasures unfinished,
            MeasureRegister measures,
            Remnants remnants,
            LedgerSubjects recognition) {
        this.db = db;
        this.rows = rows;
        this.audit = audit;
        this.ledger = ledger;
        this.unfinished = unfinished;
        this.measures = measures;
        this.remnants = remnants;
        this.recognition = recognition;
    }

    /** What any key can do: hide the memories and suppress their subjects, until an officer unlocks the vault. */
    void hideOnly() {
        List<LedgerEntry> entries = ledger.unapplied();
        db.run(sql -> entries.forEach(entry -> {
            unfinished.hide(sql, entry.memories());
            restrictKept(sql, entry);
            SuppressionList.apply(sql, entry);
        }));
    }

    /** Brings the holds and restrictions up to date first, since a restored memory's flags are those of the backup. */
    void afterRestore(Caller.Officer officer, Map<String, Subject> known) {
        measures.reapply();
        replay(officer, known);
    }

    /** Takes the subjects that are still known, by the entry's id. The others are recognised by their hashes. */
    void replay(Caller.Officer officer, Map<String, Subject> known) {
        List<LedgerEntry> entries = ledger.unapplied();
        Map<String, Subject> subjects = recognition.subjectsOf(entries);
        entries.stream().map(LedgerEntry::id).filter(known::containsKey).forEach(id -> subjects.put(id, known.get(id)));
        Set<String> erasedRecords = entries.stream()
                .flatMap(entry -> entry.hashesOf(LedgerEntry.RECORD).stream())
                .collect(Collectors.toSet());
        db.run(
                officer,
                sql -> entries.forEach(entry -> {
                    if (entry.lifts().isEmpty()) {
                        Subject subject = subjects.getOrDefault(entry.id(), Subject.NOBODY);
                        List<Rewrite> rewrites = new ArrayList<>(rebuiltBlocks(sql, entry, subject, subjects.values()));
                        rewrites.addAll(remnants.rewrites(sql, entry, erasedRecords));
                        unfinished.add(sql, new Pending(entry, subject, 0, List.of(), rewrites, false), "");
                        restrictKept(sql, entry);
                        audit.append(
                                sql,
                                entry.corrects() ? "privacy.rectify_replay" : "erasure.replay",
                                entry.id(),
                                Map.of());
                    } else {
                        ledger.append(sql, entry);
                    }
                }));
    }

    /** A block holds other people's lines too, so it is rebuilt, without the lines of anyone erased since the backup. */
    private List<Rewrite> rebuiltBlocks(Sql sql, LedgerEntry entry, Subject subject, Collection<Subject> allErased) {
        SubjectMatcher matcher = new SubjectMatcher(subject);
        List<SubjectMatcher> all = allErased.stream().map(SubjectMatcher::new).toList();
        return rows
                .where(sql, "kind = 'block' AND lifecycle = 'active' AND id IN " + Sql.LIST, entry.memories())
                .stream()
                .map(MemoryRow::memory)
                .filter(block -> !subject.userIds().contains(block.scope().user()))
                .map(block -> new Match(
                        block,
                        Clue.FULL_NAME,
                        all.stream()
                                .flatMap(one -> one.find(block.text()).stream())
                                .toList()))
                .flatMap(block -> Rewrite.rebuilding(block, matcher).stream())
                .toList();
    }

    private void restrictKept(Sql sql, LedgerEntry entry) {
        measures.restrictKept(sql, entry.id(), entry.restricted(), "Kept at an erasure on a legal ground");
    }
}
