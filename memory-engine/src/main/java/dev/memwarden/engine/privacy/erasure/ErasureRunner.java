package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.sources.SourceSearch;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes every begun erasure through its remaining steps. Each step can be repeated, so a crash anywhere is safe. */
public final class ErasureRunner {
    static final int STEPS = 5;

    /** What became of each erasure, and how many memories this run removed. */
    public record Run(List<ErasureResult> results, long removed) {}

    private final PendingErasures unfinished;
    private final Removal removal;
    private final KeyLabels keys;
    private final Rewrites rewrites;
    private final SourceSearch sourceSearch;
    private final Certification certification;
    private final Purge purge;

    public ErasureRunner(
            PendingErasures unfinished,
            Removal removal,
            KeyLabels keys,
            Rewrites rewrites,
            SourceSearch sourceSearch,
            Certification certification,
            Purge purge) {
        this.unfinished = unfinished;
        this.removal = removal;
        this.keys = keys;
        this.rewrites = rewrites;
        this.sourceSearch = sourceSearch;
        this.certification = certification;
        this.purge = purge;
    }

    public Run run(Caller.Officer officer, Progress progress) {
        try {
            List<Pending> erasures = unfinished.all();
            return erasures.isEmpty()
                    ? new Run(List.of(), 0)
                    : finish(officer, removal.widen(officer, erasures), progress);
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

    private Run finish(Caller.Officer officer, List<Pending> erasures, Progress progress) {
        progress.report("Writing the ledger", 0, STEPS);
        removal.writeLedger(officer, erasures);
        progress.report("Removing memories", 1, STEPS);
        Removal.Removed removed = removal.remove(officer, erasures);
        erasures.forEach(pending -> keys.forget(officer, pending.subject()));
        Map<String, String> delayed = new HashMap<>();
        erasures.forEach(pending -> storeRewrites(pending).ifPresent(problem -> delayed.put(pending.id(), problem)));
        progress.report("Searching the sources", 2, STEPS);
        sourceSearch.checkAll(
                erasures.stream().filter(Pending::certifies).map(Pending::id).toList(), Progress.NONE);
        List<ErasureResult> results = certification.run(officer, erasures, delayed, progress);
        purge.rebuildSummaries(removed.spaces());
        return new Run(results, removed.memories());
    }

    /** The purge does not wait for these: the model may be missing, or the pipeline offline. */
    private Optional<String> storeRewrites(Pending pending) {
        try {
            pending.rewrites().forEach(rewrites::store);
            return Optional.empty();
        } catch (VaultException fault) {
            return Optional.of(
                    "What is to be kept of redacted memories could not be stored yet. " + fault.getMessage());
        }
    }
}
