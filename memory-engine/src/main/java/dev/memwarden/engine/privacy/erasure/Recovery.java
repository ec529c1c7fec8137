package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Finishes erasures that were interrupted, and applies again those that a restored database has not seen. */
public final class Recovery {

    private final Engine engine;

    public Recovery(Engine engine) {
        this.engine = engine;
    }

    /** Anyone's unlock hides what the ledger lists; an officer's also purges it. */
    public void onOpen() {
        Ledger ledger = engine.privacy().ledger();
        if (!ledger.exists() && ledger.begun()) {
            engine.warn("The erasure ledger is missing, so a restore could bring erased people back."
                    + " \"memwarden ledger rebuild\" writes it again from this vault.");
        }
        try {
            mendSweepDamage();
            if (!ledger.inStep() && (ledger.exists() || !ledger.begun())) {
                catchUp(ledger);
            }
            if (engine.actor().role() == Actor.Role.OFFICER) {
                resume();
            }
        } catch (VaultException fault) {
            // The vault must still open on a full disk or with a broken ledger, so that the fault can be seen and
            // mended.
            engine.warn("Erasures could not be checked or finished. " + fault.getMessage());
        } catch (RuntimeException fault) {
            // Its message may quote a memory.
            engine.warn("Erasures could not be checked or finished, through a fault in Memwarden ("
                    + fault.getClass().getSimpleName() + ").");
        }
    }

    /**
     * Brings a restored database up to date with the ledger and the register, and returns how many memories that removed.
     *
     * @throws VaultException if an erasure could not be verified
     */
    public long finish(Progress progress) {
        return finish(Map.of(), progress);
    }

    /** With the subjects that are still known, by the ledger entry's id. The others are recognised by their hashes. */
    long finish(Map<String, Subject> known, Progress progress) {
        mendSweepDamage();
        engine.privacy().ledger().mend();
        Measures.of(engine).reapply();
        replay(engine.privacy().ledger(), known);
        ErasureRunner completion = new ErasureRunner(engine, progress);
        for (ErasureResult result : completion.run()) {
            if (!result.problems().isEmpty()) {
                throw new VaultException(
                        VaultException.Reason.DAMAGED,
                        "An erasure could not be applied again. "
                                + result.problems().get(0));
            }
        }
        engine.privacy().retention().catchUp();
        return completion.removed();
    }

    private void mendSweepDamage() {
        if (engine.db().read(SweepDamage::exists)) {
            List<String> names = Pending.all(engine).stream()
                    .flatMap(pending -> pending.subject().names().stream())
                    .toList();
            engine.db().run(sql -> new SweepDamage(sql, names).mend());
        }
    }

    private void catchUp(Ledger ledger) {
        if (engine.actor().role() == Actor.Role.OFFICER) {
            replay(ledger, Map.of());
            ledger.mend();
            return;
        }
        List<LedgerEntry> entries = ledger.unapplied();
        engine.db()
                .run(sql -> entries.forEach(entry -> {
                    ErasureStart.hide(engine, sql, entry.memories());
                    restrictKept(sql, entry);
                    SuppressionList.apply(sql, entry);
                }));
    }

    private void replay(Ledger ledger, Map<String, Subject> known) {
        List<LedgerEntry> entries = ledger.unapplied();
        Map<String, Subject> subjects = new LedgerSubjects(engine, entries).subjects();
        entries.stream().map(LedgerEntry::id).filter(known::containsKey).forEach(id -> subjects.put(id, known.get(id)));
        Set<String> erasedRecords = entries.stream()
                .flatMap(entry -> entry.hashesOf(LedgerEntry.RECORD).stream())
                .collect(Collectors.toSet());
        engine.db()
                .run(sql -> entries.forEach(entry -> {
                    if (entry.lifts().isEmpty()) {
                        Subject subject = subjects.getOrDefault(entry.id(), Subject.NOBODY);
                        List<Rewrite> rewrites = new ArrayList<>(rebuiltBlocks(sql, entry, subject, subjects.values()));
                        rewrites.addAll(Remnants.rewrites(engine, sql, entry, erasedRecords));
                        ErasureStart.hide(engine, sql, new Pending(entry, subject, 0, List.of(), rewrites, false), "");
                        restrictKept(sql, entry);
                        engine.audit()
                                .append(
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
        return engine
                .rows()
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
                .flatMap(block -> Rewrite.rebuilding(block, List.of(), List.of(), matcher).stream())
                .toList();
    }

    private void resume() {
        // One whose check found something waits for the officer, or every unlock would rewrite the vault in vain.
        long waiting = engine.db()
                .read(sql -> sql.number("SELECT count(*) FROM erasure WHERE pending IS NOT NULL AND NOT blocked"));
        if (waiting > 0) {
            new ErasureRunner(engine, Progress.NONE)
                    .run().stream()
                            .flatMap(result -> result.problems().stream())
                            .distinct()
                            .forEach(engine::warn);
        }
        if (new Erasures(engine).unfinished() > 0) {
            engine.warn(
                    "An erasure is not yet verified. Finish it in the Privacy view, or with \"memwarden erase --resume\".");
        }
    }

    private void restrictKept(Sql sql, LedgerEntry entry) {
        Measures.of(engine).restrictKept(sql, entry.id(), entry.restricted(), "Kept at an erasure on a legal ground");
    }
}
