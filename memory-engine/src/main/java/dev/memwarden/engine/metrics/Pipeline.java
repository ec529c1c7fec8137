package dev.memwarden.engine.metrics;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lifetime;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Whether this process takes writes, and the counting of what it does. A source is an id from the source registry, or
 * null for what the engine derives.
 */
public final class Pipeline implements AutoCloseable {
    private static final Duration FLUSH_EVERY = Duration.ofSeconds(2);
    private static final Duration RETRY_WHEN_OFFLINE = Duration.ofSeconds(5);

    /** The checks that need the layers above. */
    public interface Checks {
        /** Returns why no write can be taken, if that is so. Throws if the vault cannot run at all. */
        Optional<String> atStart();

        /** Tries a write from end to end, and throws if it does not get through. */
        void probe();
    }

    private final Database db;
    private final Keyring keyring;
    private final Clock clock;
    private final Lifetime lifetime;
    private final Checks checks;
    private final boolean background;
    private final Duration probeInterval;
    private final Meter meter;
    private final FaultLog faults;
    private final WalLimit walLimit;
    private final Object probing = new Object();
    private final AtomicLong flushedAt = new AtomicLong(System.nanoTime());
    private volatile @Nullable String offline;
    private volatile Instant probedAt = Instant.EPOCH;
    private volatile Instant lastGood;
    private volatile @Nullable ScheduledExecutorService timer;

    /** With {@code background} a thread probes and flushes. In a short-lived process the writes do it. */
    public Pipeline(
            Database db,
            Keyring keyring,
            Clock clock,
            Lifetime lifetime,
            FaultLog faults,
            WalLimit walLimit,
            Checks checks,
            Duration probeInterval,
            boolean background) {
        this.db = db;
        this.keyring = keyring;
        this.clock = clock;
        this.lifetime = lifetime;
        this.faults = faults;
        this.walLimit = walLimit;
        this.checks = checks;
        this.background = background;
        this.probeInterval = probeInterval;
        meter = new Meter(clock);
        lastGood = clock.instant();
    }

    /** Runs the start-up checks and, unless the process is short-lived, starts probing. */
    public void start() {
        checks.atStart().ifPresent(problem -> {
            offline = problem;
            lifetime.warn(problem);
        });
        boolean writes = keyring.actor().role() != Actor.Role.AUDITOR;
        if (writes && offline == null && faults.leftOffline()) {
            offline = "An earlier write or probe failed its check.";
        }
        if (writes && background) {
            ScheduledExecutorService started = Executors.newSingleThreadScheduledExecutor(task -> {
                Thread thread = new Thread(task, "memwarden-health");
                thread.setDaemon(true);
                return thread;
            });
            long period = Math.min(FLUSH_EVERY.toMillis(), probeInterval.toMillis());
            var unused = started.scheduleWithFixedDelay(this::tick, 0, period, TimeUnit.MILLISECONDS);
            timer = started;
        }
    }

    /** Fails fast while the pipeline is offline. Where no timer probes, a write that finds a probe due runs it. */
    public void requireOnline() {
        keyring.checkStanding();
        if (offline != null && (timer == null || probedAt.equals(Instant.EPOCH)) && probeIsDue()) {
            probe();
        }
        String problem = offline;
        if (problem != null) {
            throw new VaultException(Reason.OFFLINE, "The pipeline is offline and takes no writes. " + problem);
        }
    }

    /** Counts a write. Call it outside any transaction. */
    public void wrote(@Nullable String source, WriteResult result, long nanos) {
        meter.count(id(source), tally -> tally.wrote(WriteOutcome.of(result), nanos));
        walLimit.enforce();
        if (timer == null && System.nanoTime() - flushedAt.get() > FLUSH_EVERY.toNanos()) {
            flush();
        }
    }

    /** Records writes that were reported to their caller as failed. */
    public void failed(@Nullable String source, int count, VaultException failure, long nanos) {
        boolean unverified = failure.getCause() instanceof NotReadBack;
        Fault.Kind kind = unverified ? Fault.Kind.READ_BACK_FAILED : Fault.Kind.WRITE_FAILED;
        if (unverified) {
            offline = "A write could not be read back as it was written. Check the disk, then verify the vault.";
            probedAt = clock.instant();
        }
        faults.add(kind, id(source), failure.reason(), count, Duration.ofNanos(nanos));
    }

    /** The exception for a write that did not read back. Handing it to {@link #failed} takes the pipeline offline. */
    public VaultException verificationFailed(@Nullable String source) {
        return new VaultException(
                Reason.OFFLINE,
                "A write could not be read back as it was written, so the pipeline is offline. "
                        + "Check the disk and run \"memwarden verify\".",
                new NotReadBack());
    }

    /** Counts a recall that served an agent. */
    public void recalled(@Nullable String source, long nanos) {
        meter.count(id(source), tally -> tally.recalled(nanos));
    }

    /** Counts a context that went into a prompt. */
    public void injected(@Nullable String source, int tokens, int budget) {
        meter.count(id(source), tally -> tally.injected(tokens, budget));
    }

    /** Records a fault that was found by something other than a write. */
    public void raise(Fault.Kind kind, @Nullable String source, Reason reason, Duration detection) {
        faults.add(kind, id(source), reason, 1, detection);
    }

    /** Probes now, and sets the pipeline online or offline by the result. */
    public boolean probe() {
        synchronized (probing) {
            Instant begun = clock.instant();
            try {
                checks.probe();
                offline = null;
                lastGood = begun;
            } catch (RuntimeException failure) {
                probeFailed(failure);
            }
            probedAt = clock.instant();
            return offline == null;
        }
    }

    /** Writes the counts and the spooled incidents to the vault. What cannot be written waits for the next try. */
    public void flush() {
        flushedAt.set(System.nanoTime());
        try {
            meter.flush(db);
            faults.drain();
        } catch (VaultException stillFailing) {
            // The fault itself is reported by the writes and probes that meet it.
        }
    }

    @Override
    public void close() {
        ScheduledExecutorService running = timer;
        if (running != null) {
            running.shutdown();
        }
        // Waits for a probe that is under way, which must not outlive the keys.
        synchronized (probing) {
            flush();
        }
    }

    /** Why this process takes no writes; null if it does. */
    @Nullable
    public String problem() {
        return offline;
    }

    private void probeFailed(RuntimeException failure) {
        if (lifetime.closing()) {
            return;
        }
        Reason reason = failure instanceof VaultException e ? e.reason() : Reason.OFFLINE;
        // Being busy is no fault of the pipeline, and the write that meets it says so itself.
        if (reason != Reason.BUSY) {
            offline = failure instanceof VaultException e
                    ? e.getMessage()
                    : "The probe met an unexpected " + failure.getClass().getSimpleName() + ".";
            raise(
                    Fault.Kind.PROBE_FAILED,
                    null,
                    reason,
                    Duration.between(lastGood, clock.instant()).abs());
        }
    }

    private void tick() {
        if (!lifetime.closing() && probeIsDue()) {
            probe();
        }
        if (!lifetime.closing()) {
            flush();
            walLimit.enforce();
        }
    }

    private boolean probeIsDue() {
        Duration wait =
                offline != null && probeInterval.compareTo(RETRY_WHEN_OFFLINE) > 0 ? RETRY_WHEN_OFFLINE : probeInterval;
        return Duration.between(probedAt, clock.instant()).abs().compareTo(wait) >= 0;
    }

    private static String id(@Nullable String source) {
        return source == null ? "" : source;
    }

    private static final class NotReadBack extends Exception {
        private static final long serialVersionUID = 1;
    }
}
