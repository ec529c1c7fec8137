package dev.memwarden.engine.write;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.index.IndexEntry;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.screening.Verdict;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.EnumSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Validate, suppress, check idempotency, embed and screen; then, under the lock, check again, store, read back and
 * acknowledge. Every draft gets a result or an exception.
 *
 * <p>{@code source} is an id from the {@link SourceRegistry}, or null for what the engine derives.
 */
public final class WritePath implements AutoCloseable {
    private static final long MAX_CHARACTERS_IN_FLIGHT = 8_000_000;
    // Enough to keep the cores busy through a checkpoint.
    private static final int BATCHES_IN_FLIGHT = 8;
    private static final int IDLE_SECONDS = 20;

    /** A draft, and the source under which it is written. */
    public record Sourced(@Nullable String source, Draft draft) {}

    private record Pending(Draft draft, CompletableFuture<Prepared> prepared) {}

    private final Engine engine;
    private final DuplicateCheck admission;
    private final Committer committer;
    private final ThreadPoolExecutor workers;

    public WritePath(Engine engine) {
        this.engine = engine;
        admission = new DuplicateCheck(engine);
        committer = new Committer(engine, admission);
        int cores = Runtime.getRuntime().availableProcessors();
        workers = new ThreadPoolExecutor(
                cores, cores, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
                    Thread worker = new Thread(task, "memwarden-ingest");
                    worker.setDaemon(true);
                    return worker;
                });
        workers.allowCoreThreadTimeOut(true);
    }

    public WriteResult write(@Nullable String source, Draft draft) {
        return write(source, draft, WriteHook.NONE);
    }

    public WriteResult write(@Nullable String source, Draft draft, WriteHook hook) {
        requireReady();
        return commit(source, 1, () -> List.of(prepare(source, draft)), hook).get(0);
    }

    /** Results in the order of the drafts. Up to the batch size, they are stored together or not at all. */
    public List<WriteResult> writeAll(@Nullable String source, List<Draft> drafts, WriteHook hook) {
        if (drafts.size() == 1) {
            return List.of(write(source, drafts.get(0), hook));
        }
        List<WriteResult> results = new ArrayList<>();
        writeAll(source, drafts.iterator(), hook, (draft, result) -> results.add(result));
        return results;
    }

    /**
     * Streams any number of drafts: all cores embed and screen, while the calling thread reads ahead, commits in
     * batches and hears each result in order. If the iterator throws, what it gave before is still written.
     */
    public void writeAll(
            @Nullable String source, Iterator<Draft> drafts, WriteHook hook, BiConsumer<Draft, WriteResult> results) {
        requireReady();
        int window = BATCHES_IN_FLIGHT * engine.options().maxBatchSize();
        Deque<Pending> inFlight = new ArrayDeque<>();
        long characters = 0;
        try {
            for (Draft draft; (draft = next(drafts, () -> drain(source, inFlight, hook, results))) != null; ) {
                inFlight.add(submit(source, draft));
                characters += size(draft);
                while (inFlight.size() >= window || characters > MAX_CHARACTERS_IN_FLIGHT) {
                    characters -= commitBatch(source, inFlight, hook, results);
                }
            }
            drain(source, inFlight, hook, results);
        } finally {
            inFlight.forEach(abandoned -> abandoned.prepared.cancel(false));
        }
    }

    /**
     * Stores any number of drafts in one transaction, whose last step sees their results. If that step throws, nothing
     * is stored.
     */
    public void writeTogether(List<Sourced> drafts, WriteHook hook, BiConsumer<Sql, List<WriteResult>> last) {
        requireReady();
        commit(
                null,
                () -> drafts.stream().map(one -> prepare(one.source, one.draft)).toList(),
                drafts.size(),
                batch -> committer.commit(at -> drafts.get(at).source, batch, hook, last));
    }

    /** For the probe: takes a draft through every step even while the pipeline is offline, then rolls it back. */
    public void rehearse(Draft draft, BiConsumer<Sql, MemoryRow> witness) {
        committer.rehearse(
                screen(null, draft, draft, RecordKeys.of(engine.seals().hash(), null, draft), System.nanoTime()),
                witness);
    }

    @Override
    public void close() {
        workers.shutdown();
    }

    private static @Nullable Draft next(Iterator<Draft> drafts, Runnable beforeFailing) {
        try {
            return drafts.hasNext() ? drafts.next() : null;
        } catch (RuntimeException readingFailed) {
            beforeFailing.run();
            throw readingFailed;
        }
    }

    private Pending submit(@Nullable String source, Draft draft) {
        try {
            return new Pending(draft, CompletableFuture.supplyAsync(() -> prepare(source, draft), workers));
        } catch (RejectedExecutionException e) {
            throw new VaultException(Reason.CANCELLED, "The vault is closed.", e);
        }
    }

    private void drain(
            @Nullable String source, Deque<Pending> inFlight, WriteHook hook, BiConsumer<Draft, WriteResult> results) {
        while (!inFlight.isEmpty()) {
            commitBatch(source, inFlight, hook, results);
        }
    }

    /** Returns how many characters left the queue. */
    private long commitBatch(
            @Nullable String source, Deque<Pending> inFlight, WriteHook hook, BiConsumer<Draft, WriteResult> results) {
        List<Pending> batch = new ArrayList<>();
        while (!inFlight.isEmpty() && batch.size() < engine.options().maxBatchSize()) {
            batch.add(inFlight.remove());
        }
        List<WriteResult> outcomes = commit(
                source, batch.size(), () -> batch.stream().map(WritePath::await).toList(), hook);
        long characters = 0;
        for (int i = 0; i < batch.size(); i++) {
            results.accept(batch.get(i).draft, outcomes.get(i));
            characters += size(batch.get(i).draft);
        }
        return characters;
    }

    private List<WriteResult> commit(
            @Nullable String source, int count, Supplier<List<Prepared>> preparation, WriteHook hook) {
        return commit(source, preparation, count, batch -> committer.commit(source, batch, hook));
    }

    private List<WriteResult> commit(
            @Nullable String source,
            Supplier<List<Prepared>> preparation,
            int count,
            Function<List<Prepared>, List<WriteResult>> storing) {
        Pipeline pipeline = engine.operations().pipeline();
        long begun = System.nanoTime();
        try {
            pipeline.requireOnline();
            List<Prepared> batch = preparation.get();
            long prepared = System.nanoTime();
            List<WriteResult> results = storing.apply(batch);
            long committing = System.nanoTime() - prepared;
            for (int i = 0; i < count; i++) {
                pipeline.wrote(source, results.get(i), batch.get(i).nanos() + committing);
            }
            return results;
        } catch (RuntimeException failure) {
            if (!isWritersOwn(failure)) {
                pipeline.failed(source, count, asFault(failure), System.nanoTime() - begun);
            }
            throw failure;
        }
    }

    private Prepared prepare(@Nullable String source, Draft given) {
        long start = System.nanoTime();
        Optional<String> problem =
                Validation.problem(given).or(() -> Validation.refusal(given, engine.actor(), source == null));
        if (problem.isPresent()) {
            return new Prepared.Settled(given, System.nanoTime() - start, new WriteResult.Rejected(problem.get()));
        }
        RecordKeys keys = RecordKeys.of(engine.seals().hash(), source, given);
        Draft draft = engine.privacy().writeGate().mask(given);
        WriteResult refusal = engine.db()
                .read(sql -> admission.decide(sql, given, draft, keys))
                .refusal();
        if (refusal != null) {
            return new Prepared.Settled(given, System.nanoTime() - start, refusal);
        }
        return screen(source, given, draft, keys, start);
    }

    private Prepared.Ready screen(@Nullable String source, Draft given, Draft draft, RecordKeys keys, long start) {
        IndexEntry entry = engine.paths().indexer().prepare(draft);
        Verdict verdict = engine.knowledge()
                .screening()
                .screen(source, draft, entry)
                .heldFor(engine.privacy().writeGate().review(draft));
        return new Prepared.Ready(given, System.nanoTime() - start, draft, keys, entry, verdict);
    }

    private void requireReady() {
        engine.requireWriter();
        if (engine.db().inTransaction()) {
            throw new IllegalStateException("A write is read back after its commit, so it cannot join a transaction");
        }
    }

    // These say that the writer asked for the wrong thing, not that the pipeline failed.
    private static boolean isWritersOwn(RuntimeException failure) {
        return failure instanceof VaultException e
                && EnumSet.of(Reason.CONFLICT, Reason.NOT_FOUND, Reason.BAD_INPUT, Reason.NOT_ALLOWED, Reason.CANCELLED)
                        .contains(e.reason());
    }

    private static VaultException asFault(RuntimeException failure) {
        return failure instanceof VaultException fault
                ? fault
                : new VaultException(Reason.STORAGE, "A write failed on a fault in Memwarden itself.", failure);
    }

    private static Prepared await(Pending pending) {
        try {
            return pending.prepared.join();
        } catch (CompletionException e) {
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }

    private static long size(Draft draft) {
        return draft.text().length()
                + draft.metadata().values().stream().mapToLong(String::length).sum();
    }
}
