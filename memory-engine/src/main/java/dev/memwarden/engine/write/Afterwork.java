package dev.memwarden.engine.write;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.index.IndexEntry;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.Waiting;
import java.time.Duration;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Supplier;

/**
 * Runs the models on memories that were acknowledged without them: it embeds each, asks {@link WriteCheck#screenLater},
 * and stores both in one transaction. The vault itself says which memories are {@link Waiting}, so a crash loses nothing.
 * A thread does the work at once, and a reader in any process does what is left in its own spaces before it reads.
 */
public final class Afterwork {
    /** A few seconds' work. Beyond it a write runs the models itself, which bounds what a reader can be left with. */
    private static final long MAX_BACKLOG_CHARACTERS = 48_000;

    private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(5);
    private static final int IDLE_SECONDS = 20;

    /** What a caller must have finished. */
    public enum Need {
        EVERYTHING,
        TEXT_FROM_OUTSIDE
    }

    private final Database db;
    private final MemoryRows rows;
    private final Indexer indexer;
    private final Supplier<List<WriteCheck>> checks;
    private final boolean defers;
    private final boolean writes;
    private final ThreadPoolExecutor worker;
    private final AtomicLong backlog = new AtomicLong();
    private final Set<Long> ownSpaces = ConcurrentHashMap.newKeySet();
    private final Map<Long, CompletableFuture<Boolean>> inHand = new ConcurrentHashMap<>();
    private volatile long pausedUntil = System.nanoTime();

    /**
     * Starts no thread yet.
     *
     * @param defers false in a short-lived process, whose writes run the models themselves
     * @param writes false for an auditor, who can finish nothing
     */
    public Afterwork(
            Database db,
            MemoryRows rows,
            Indexer indexer,
            Supplier<List<WriteCheck>> checks,
            boolean defers,
            boolean writes) {
        this.db = db;
        this.rows = rows;
        this.indexer = indexer;
        this.checks = checks;
        this.defers = defers;
        this.writes = writes;
        worker = new ThreadPoolExecutor(0, 1, IDLE_SECONDS, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), task -> {
            Thread thread = new Thread(task, "memwarden-afterwork");
            thread.setDaemon(true);
            return thread;
        });
    }

    /** Whether a write may leave its models for later. */
    boolean hasRoom() {
        return defers && !isPaused() && !worker.isShutdown() && backlog.get() < MAX_BACKLOG_CHARACTERS;
    }

    /** A memory was committed as waiting. */
    void add(MemoryRow row) {
        long number = row.row();
        long length = row.memory().text().length();
        ownSpaces.add(row.space());
        backlog.addAndGet(length);
        try {
            worker.execute(() -> {
                try {
                    finish(List.of(number));
                } finally {
                    backlog.addAndGet(-length);
                }
            });
        } catch (RejectedExecutionException closing) {
            // Its next reader finishes it.
        }
    }

    /** Finishes what waits in these spaces. If that fails, it goes on waiting, and the caller reads without it. */
    public void finish(Collection<Long> spaces, Need need) {
        finish(db.read(sql -> Waiting.in(sql, spaces, need == Need.TEXT_FROM_OUTSIDE)));
    }

    /** Finishes what waits anywhere, such as what a crash left. */
    public void finishAll() {
        finish(db.read(Waiting::all));
    }

    /** Finishes this process's own writes, while the detectors and the database are still open. */
    public void drain() {
        worker.shutdown();
        try {
            if (!ownSpaces.isEmpty()) {
                finish(ownSpaces, Need.EVERYTHING);
            }
        } catch (VaultException unreadable) {
            // It stays waiting, and must not keep the vault from closing.
        }
        inHand.values().forEach(CompletableFuture::join);
    }

    /** First those that no other thread has in hand, so that a reader helps before it waits. */
    private void finish(List<Long> numbers) {
        if (!writes || db.inTransaction()) {
            return;
        }
        numbers.stream().map(this::start).toList().forEach(CompletableFuture::join);
    }

    private CompletableFuture<Boolean> start(long number) {
        CompletableFuture<Boolean> mine = new CompletableFuture<>();
        CompletableFuture<Boolean> other = inHand.putIfAbsent(number, mine);
        if (other != null) {
            return other;
        }
        try {
            if (!isPaused()) {
                db.read(sql -> rows.byRow(sql, number).filter(row -> Waiting.is(sql, number) && !row.erasing()))
                        .ifPresent(this::runModels);
            }
        } catch (VaultException failure) {
            // Meanwhile writes run the models themselves, and so meet the fault and report it.
            pausedUntil = System.nanoTime() + PAUSE_AFTER_FAILURE.toNanos();
        } finally {
            inHand.remove(number);
            mine.complete(true);
        }
        return mine;
    }

    private void runModels(MemoryRow row) {
        IndexEntry entry = indexer.prepare(row.memory());
        List<Consumer<Sql>> outcomes =
                checks.get().stream().map(check -> check.screenLater(row)).toList();
        // Meanwhile another process may have finished it, or erased it.
        db.run(sql -> rows.byId(sql, row.id())
                .filter(current -> Waiting.is(sql, current.row()) && !current.erasing())
                .ifPresent(current -> {
                    indexer.storeVectors(sql, current, entry);
                    outcomes.forEach(outcome -> outcome.accept(sql));
                }));
    }

    private boolean isPaused() {
        return System.nanoTime() - pausedUntil < 0;
    }
}
