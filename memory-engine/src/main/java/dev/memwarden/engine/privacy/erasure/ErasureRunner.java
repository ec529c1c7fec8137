package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.proof.Certificates;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SubjectSearch;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Takes every begun erasure through its remaining steps. Each step can be repeated, so a crash anywhere is safe. */
final class ErasureRunner {
    private static final int STEPS = 5;

    private final Engine engine;
    private final Progress progress;
    private final Set<Long> spaces = new HashSet<>();
    private long removed;

    ErasureRunner(Engine engine, Progress progress) {
        this.engine = engine;
        this.progress = progress;
    }

    List<ErasureResult> run() {
        try {
            List<Pending> erasures = Pending.all(engine);
            return erasures.isEmpty()
                    ? List.of()
                    : finish(engine.db()
                            .write(sql -> erasures.stream()
                                    .map(pending -> withLateWrites(sql, pending))
                                    .toList()));
        } catch (VaultException fault) {
            throw fault.reason() != VaultException.Reason.STORAGE
                    ? fault
                    : new VaultException(
                            fault.reason(),
                            "The disk is full or cannot be written to. The erasure has begun: its memories are hidden, but nothing is certified yet."
                                    + " Once there is room, it finishes by itself when an officer next unlocks the vault.",
                            fault);
        }
    }

    private List<ErasureResult> finish(List<Pending> erasures) {
        progress.report("Writing the ledger", 0, STEPS);
        engine.db()
                .run(sql ->
                        erasures.forEach(pending -> engine.privacy().ledger().append(sql, pending.entry())));
        progress.report("Removing memories", 1, STEPS);
        engine.db().run(sql -> erasures.forEach(pending -> remove(sql, pending)));
        erasures.forEach(pending -> engine.operations().keys(engine.caller()).forget(pending.subject()));
        Map<String, String> delayed = new HashMap<>();
        erasures.forEach(pending -> storeRewrites(pending).ifPresent(problem -> delayed.put(pending.id(), problem)));
        progress.report("Searching the sources", 2, STEPS);
        engine.imports()
                .sourceSearch()
                .checkAll(
                        erasures.stream()
                                .filter(Pending::certifies)
                                .map(Pending::id)
                                .toList(),
                        Progress.NONE);
        List<ErasureResult> results = engine.db().maintain(sql -> purgeAndCertify(sql, erasures, delayed));
        Purge.rebuildSummaries(engine, spaces);
        return results;
    }

    /** How many memories this run removed. */
    long removed() {
        return removed;
    }

    private void remove(Sql sql, Pending pending) {
        Set<String> ids = new LinkedHashSet<>(pending.entry().memories());
        if (!pending.subject().all().isEmpty()) {
            if (pending.certifies()) {
                new Cases(engine.keyring().ledgerKey()).keep(sql, pending.id(), pending.subject());
            } else {
                storedSinceSearch(pending).forEach(memory -> ids.add(memory.id()));
            }
            SubjectMatcher matcher = new SubjectMatcher(pending.subject());
            Measures.of(engine).forget(sql, pending.subject());
            new RequestTable(engine).forget(sql, pending.entry().request(), pending.subject(), matcher);
            new Sweep(engine, sql, pending).run();
        }
        ErasureStart.hide(engine, sql, ids);
        spaces.addAll(sql.numbers("SELECT DISTINCT space FROM memory WHERE id IN " + Sql.LIST, ids));
        removed += engine.states().remove(sql, sql.numbers("SELECT row FROM memory WHERE id IN " + Sql.LIST, ids));
    }

    /** The purge does not wait for these: the model may be missing, or the pipeline offline. */
    private Optional<String> storeRewrites(Pending pending) {
        try {
            pending.rewrites().forEach(rewrite -> rewrite.store(engine));
            return Optional.empty();
        } catch (VaultException fault) {
            return Optional.of(
                    "What is to be kept of redacted memories could not be stored yet. " + fault.getMessage());
        }
    }

    /** What a host wrote while the officer was reading the preview. From the start of the erasure, the gate decides. */
    private Pending withLateWrites(Sql sql, Pending pending) {
        boolean unwritten =
                pending.certifies() && Cases.entryOf(sql, pending.id()).isEmpty();
        List<Memory> late = unwritten ? storedSinceSearch(pending) : List.of();
        if (late.isEmpty()) {
            return pending;
        }
        List<MemoryRow> rows = engine.rows()
                .where(sql, "id IN " + Sql.LIST, late.stream().map(Memory::id).toList());
        engine.imports()
                .sourceDuties()
                .owe(sql, rows.stream().map(MemoryRow::row).toList(), SourceDuties.Cause.ERASURE, pending.id());
        Report.update(sql, pending.id(), report -> report.alsoErased(late));
        Pending wider = pending.alsoErasing(rows);
        sql.update("UPDATE erasure SET pending = NULL WHERE id = ?", pending.id());
        ErasureStart.hide(engine, sql, wider, "");
        return wider;
    }

    private List<Memory> storedSinceSearch(Pending pending) {
        Set<String> known = new HashSet<>(pending.entry().left());
        known.addAll(pending.entry().memories());
        return SubjectSearch.after(engine, pending.subject(), pending.position(), Progress.NONE).certain().stream()
                .map(Match::memory)
                .filter(memory ->
                        !known.contains(memory.id()) && !memory.state().held())
                .filter(memory -> !memory.storedAt().isAfter(pending.entry().at()))
                .toList();
    }

    /** Holds the write lock from the purge to the certificate, so that what was checked is what is certified. */
    private List<ErasureResult> purgeAndCertify(Sql sql, List<Pending> erasures, Map<String, String> delayed) {
        progress.report("Rewriting the vault's files", 2, STEPS);
        Optional<String> obstacle = engine.privacy().purge().run(sql);
        if (obstacle.isPresent()) {
            return erasures.stream()
                    .map(pending -> unverified(sql, pending, List.of(obstacle.get())))
                    .toList();
        }
        progress.report("Reading every page", 3, STEPS);
        ResidueCheck residue = new ResidueCheck(engine, sql, erasures);
        progress.report("Signing the certificate", 4, STEPS);
        List<ErasureResult> results = erasures.stream()
                .map(pending -> delayed.containsKey(pending.id())
                        ? unverified(sql, pending, List.of(delayed.get(pending.id())))
                        : engine.db().write(writing -> conclude(writing, pending, residue.of(pending))))
                .toList();
        Purge.checkpoint(sql);
        return results;
    }

    private ErasureResult conclude(Sql sql, Pending pending, ResidueCheck.Verdict verdict) {
        if (!verdict.problems().isEmpty()) {
            sql.update("UPDATE erasure SET blocked = 1 WHERE id = ?", pending.id());
            engine.audit()
                    .append(
                            sql,
                            "erasure.unverified",
                            pending.id(),
                            Map.of("problems", verdict.problems().size()));
            return unverified(sql, pending, verdict.problems());
        }
        boolean mine = sql.update(
                        "UPDATE erasure SET pending = NULL, blocked = 0 WHERE id = ? AND pending IS NOT NULL",
                        pending.id())
                > 0;
        engine.audit()
                .append(
                        sql,
                        "erasure.verify",
                        pending.id(),
                        Map.of("pages", verdict.checks().pages()));
        Certificates certificates = engine.privacy().certificates();
        if (pending.entry().corrects()) {
            // The row only made the replay safe against a crash. A rectification is no erasure, and no source owes one.
            sql.update("DELETE FROM erasure WHERE id = ?", pending.id());
        }
        if (!pending.certifies()) {
            if (!sql.exists("SELECT 1 FROM certificate WHERE erasure = ?", pending.id())) {
                new RequestTable(engine)
                        .complete(sql, pending.entry().request(), "Erased; applied again from the ledger");
            }
            return new ErasureResult(pending.id(), pending.entry().memories().size(), List.of(), null);
        }
        if (mine) {
            Report.update(sql, pending.id(), report -> report.checked(verdict.checks()));
        }
        Certificate certificate = mine ? certificates.issue(sql, pending.id()) : certificates.get(pending.id());

        return new ErasureResult(pending.id(), Report.read(sql, pending.id()).total(), List.of(), certificate);
    }

    private static ErasureResult unverified(Sql sql, Pending pending, List<String> problems) {
        long erased = pending.certifies()
                ? Report.read(sql, pending.id()).total()
                : pending.entry().memories().size();
        return new ErasureResult(pending.id(), erased, problems, null);
    }
}
