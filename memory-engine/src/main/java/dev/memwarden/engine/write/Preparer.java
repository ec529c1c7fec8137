package dev.memwarden.engine.write;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.index.IndexEntry;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.store.Database;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The steps of a write that need no lock: validate, mask, look for a duplicate, embed and screen. */
public final class Preparer implements AutoCloseable {
    private static final int IDLE_SECONDS = 20;

    private final ThreadPoolExecutor workers;
    private final Database db;
    private final KeyedHash hash;
    private final DuplicateCheck duplicates;
    private final Indexer indexer;
    private final Supplier<List<WriteCheck>> checks;

    public Preparer(
            Database db,
            KeyedHash hash,
            DuplicateCheck duplicates,
            Indexer indexer,
            Supplier<List<WriteCheck>> checks) {
        this.db = db;
        this.hash = hash;
        this.duplicates = duplicates;
        this.indexer = indexer;
        this.checks = checks;
        int cores = Runtime.getRuntime().availableProcessors();
        workers = new ThreadPoolExecutor(
                cores, cores, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread worker = new Thread(task, "memwarden-ingest");
                    worker.setDaemon(true);
                    return worker;
                });
        workers.allowCoreThreadTimeOut(true);
    }

    /** With {@code mayWait}, the models are left to {@link Afterwork} where that is safe. */
    Prepared prepare(Actor writer, @Nullable String source, Draft given, boolean mayWait) {
        long start = System.nanoTime();
        Optional<String> problem =
                Validation.problem(given).or(() -> Validation.refusal(given, writer, source == null));
        if (problem.isPresent()) {
            return new Prepared.Settled(given, System.nanoTime() - start, new WriteResult.Rejected(problem.get()));
        }
        RecordKeys keys = RecordKeys.of(hash, source, given);
        Draft draft = mask(given);
        DuplicateCheck.Decision decision = db.read(sql -> duplicates.decide(sql, given, draft, keys));
        WriteResult refusal = decision.refusal();
        // What has a name or takes another's place must be seen at once, or the next writer would miss it.
        boolean waits = mayWait && decision.previous() == null && draft.key() == null;
        return refusal != null
                ? new Prepared.Settled(given, System.nanoTime() - start, refusal)
                : screen(source, given, draft, keys, start, waits);
    }

    CompletableFuture<Prepared> prepareOnWorker(Actor writer, @Nullable String source, Draft given) {
        try {
            return CompletableFuture.supplyAsync(() -> prepare(writer, source, given, false), workers);
        } catch (RejectedExecutionException e) {
            throw new VaultException(VaultException.Reason.CANCELLED, "The vault is closed.", e);
        }
    }

    /** Embeds and screens the engine's own test draft. */
    Prepared.Ready prepareProbe(Draft draft) {
        return screen(null, draft, draft, RecordKeys.of(hash, null, draft), System.nanoTime(), false);
    }

    @Override
    public void close() {
        workers.shutdown();
    }

    private Draft mask(Draft given) {
        Draft draft = given;
        for (WriteCheck check : checks.get()) {
            draft = check.mask(draft);
        }
        return draft;
    }

    private Prepared.Ready screen(
            @Nullable String source, Draft given, Draft draft, RecordKeys keys, long start, boolean waits) {
        IndexEntry entry = waits ? indexer.prepareWaiting(draft) : indexer.prepare(draft);
        Verdict verdict = Verdict.UNSCREENED;
        for (WriteCheck check : checks.get()) {
            verdict = waits ? check.screenQuickly(source, draft, verdict) : check.screen(source, draft, verdict);
        }
        return new Prepared.Ready(given, System.nanoTime() - start, draft, keys, entry, verdict);
    }
}
