package dev.memwarden.engine.health;

import dev.memwarden.engine.metrics.FaultLog;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.metrics.WalLimit;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.LongSupplier;

/** Reads how the vault stands now. */
public final class Gauges {
    private final Path folder;
    private final long walLimitBytes;
    private final Pipeline pipeline;
    private final FaultLog faults;
    private final LongSupplier backlog;

    public Gauges(Path folder, long walLimitBytes, Pipeline pipeline, FaultLog faults, LongSupplier backlog) {
        this.folder = folder;
        this.walLimitBytes = walLimitBytes;
        this.pipeline = pipeline;
        this.faults = faults;
        this.backlog = backlog;
    }

    Dashboard.Vitals vitals() {
        String problem = pipeline.problem();
        if (problem == null && faults.leftOffline()) {
            problem = "A write or a probe failed its check in another process, and no probe has passed since.";
        }

        return new Dashboard.Vitals(
                problem == null,
                Objects.requireNonNullElse(problem, ""),
                faults.lastGoodProbe().orElse(null),
                Resources.vaultBytes(folder),
                WalLimit.file(folder).length(),
                walLimitBytes,
                Resources.freeBytes(folder),
                backlog.getAsLong());
    }
}
