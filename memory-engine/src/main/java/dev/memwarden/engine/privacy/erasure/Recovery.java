package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lifetime;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/** Finishes erasures that were interrupted, and applies again those that a restored database has not seen. */
public final class Recovery {

    private final Caller opener;
    private final Database db;
    private final Ledger ledger;
    private final PendingErasures unfinished;
    private final Supplier<LedgerReplay> replay;
    private final Supplier<ErasureRunner> runner;
    private final Runnable applyRetention;
    private final Lifetime lifetime;

    public Recovery(
            Caller opener,
            Database db,
            Ledger ledger,
            PendingErasures unfinished,
            Supplier<LedgerReplay> replay,
            Supplier<ErasureRunner> runner,
            Runnable applyRetention,
            Lifetime lifetime) {
        this.applyRetention = applyRetention;
        this.opener = opener;
        this.db = db;
        this.ledger = ledger;
        this.unfinished = unfinished;
        this.replay = replay;
        this.runner = runner;
        this.lifetime = lifetime;
    }

    /** Anyone's unlock hides what the ledger lists; an officer's also purges it. */
    public void onOpen() {

        if (!ledger.exists() && ledger.begun()) {
            lifetime.warn("The erasure ledger is missing, so a restore could bring erased people back."
                    + " \"memwarden ledger rebuild\" writes it again from this vault.");
        }
        try {
            mendSweepDamage();
            if (!ledger.inStep() && (ledger.exists() || !ledger.begun())) {
                catchUp();
            }
            if (opener.actor().role() == Actor.Role.OFFICER) {
                resume();
            }
        } catch (VaultException fault) {
            // The vault must still open on a full disk or with a broken ledger, so that the fault can be seen and
            // mended.
            lifetime.warn("Erasures could not be checked or finished. " + fault.getMessage());
        } catch (RuntimeException fault) {
            // Its message may quote a memory.
            lifetime.warn("Erasures could not be checked or finished, through a fault in Memwarden ("
                    + fault.getClass().getSimpleName() + ").");
        }
    }

    /** {@link #finish(Map, Progress)} where no subject is known any more. */
    public long finish(Progress progress) {
        return finish(Map.of(), progress);
    }

    /**
     * Applies the ledger and the retention rules to a restored database, and returns how many memories that removed.
     *
     * @param known the subjects that are still known, by the ledger entry's id
     * @throws VaultException if an erasure could not be verified
     */
    public long finish(Map<String, Subject> known, Progress progress) {
        Caller.Officer officer = opener.officer();
        mendSweepDamage();
        ledger.mend();
        replay.get().afterRestore(officer, known);
        ErasureRunner.Run run = runner.get().run(officer, progress);
        for (ErasureResult result : run.results()) {
            if (!result.problems().isEmpty()) {
                throw new VaultException(
                        VaultException.Reason.DAMAGED,
                        "An erasure could not be applied again. "
                                + result.problems().get(0));
            }
        }
        applyRetention.run();
        return run.removed();
    }

    private void mendSweepDamage() {
        if (db.read(SweepDamage::exists)) {
            List<String> names = unfinished.all().stream()
                    .flatMap(pending -> pending.subject().names().stream())
                    .toList();
            db.run(sql -> new SweepDamage(sql, names).mend());
        }
    }

    private void catchUp() {
        if (opener.actor().role() == Actor.Role.OFFICER) {
            replay.get().replay(opener.officer(), Map.of());
            ledger.mend();
        } else {
            replay.get().hideOnly();
        }
    }

    private void resume() {
        // One whose check found something waits for the officer, or every unlock would rewrite the vault in vain.
        long waiting =
                db.read(sql -> sql.number("SELECT count(*) FROM erasure WHERE pending IS NOT NULL AND NOT blocked"));
        if (waiting > 0) {
            runner.get().run(opener.officer(), Progress.NONE).results().stream()
                    .flatMap(result -> result.problems().stream())
                    .distinct()
                    .forEach(lifetime::warn);
        }
        if (db.read(PendingErasures::count) > 0) {
            lifetime.warn(
                    "An erasure is not yet verified. Finish it in the Privacy view, or with \"memwarden erase --resume\".");
        }
    }
}
