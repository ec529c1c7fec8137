package dev.memwarden.engine.health;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.metrics.FaultLog;
import dev.memwarden.engine.metrics.MetricCounts;
import dev.memwarden.engine.metrics.Spool;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Whether ingestion works, with its figures and alerts. */
public final class Health {
    private static final Duration LONGEST_PERIOD = Duration.ofDays(3660);

    private final Engine engine;

    public Health(Engine engine) {
        this.engine = engine;
    }

    /**
     * Records that a vault could not be opened. It waits in a file beside the vault, which needs no key, and reaches
     * the dashboard later. {@link Vault#open} calls this itself. It never throws.
     */
    public static void recordFailure(Path folder, @Nullable Credential credential, VaultException.Reason reason) {
        if (Files.exists(folder.resolve(KeySlots.FILE_NAME))) {
            String slot = credential == null ? "" : KeySlots.claimedSlot(credential);
            Spool.add(folder, new Fault(Instant.now(), Fault.Kind.UNLOCK_FAILED, slot, reason, 1, Duration.ZERO));
        }
    }

    /** Records that the host of that name could not serve or save, which raises an alert. */
    public void recordHostFailure(String hostName, VaultException.Reason reason) {
        String source = engine.sources().idOf(SourceRegistry.HOST, hostName);
        boolean own = engine.actor().role() == Actor.Role.HOST;
        engine.operations()
                .pipeline()
                .raise(Fault.Kind.HOST_FAILED, own ? engine.actor().id() : source, reason, Duration.ZERO);
    }

    /** What has failed for the host of that name in the period up to now, newest first. */
    public List<Fault> hostFailures(String hostName, Duration period) {
        dashboards();
        String source = engine.sources().idOf(SourceRegistry.HOST, hostName);
        return new FaultLog(engine)
                .since(engine.clock().instant().minus(period)).stream()
                        .filter(incident -> incident.source().equals(source))
                        .toList();
    }

    /** Whether this process takes writes. It reads nothing. */
    public boolean pipelineActive() {
        return engine.operations().pipeline().problem() == null;
    }

    /**
     * Writes, reopens and recalls a test fact, and sets the pipeline online or offline by the result. An auditor, who
     * writes nothing, gets the state that others left.
     */
    public Dashboard.Vitals probe() {
        engine.requirePerson();
        if (engine.actor().role() == Actor.Role.OFFICER) {
            engine.operations().pipeline().probe();
        }
        return dashboards().vitals();
    }

    /** What needs a person now, the most urgent first. */
    public List<Alert> alerts() {
        Dashboards dashboards = dashboards();
        return dashboards.alerts(dashboards.vitals());
    }

    /** The period up to now, for all sources. */
    public Dashboard dashboard(Duration period) {
        return dashboard(period, null);
    }

    /** With the totals, the timeline and the incidents of one source, or of all for null. */
    public Dashboard dashboard(Duration period, @Nullable String source) {
        if (period.isNegative() || period.isZero() || period.compareTo(LONGEST_PERIOD) > 0) {
            throw VaultException.badInput("The period must be from a minute to " + LONGEST_PERIOD.toDays() + " days.");
        }
        Instant now = engine.clock().instant();
        return dashboards().build(now.minus(period), now, source);
    }

    /** A period in the past. Figures older than two days are kept by the hour. */
    public Dashboard dashboard(Instant from, Instant until) {
        Instant now = engine.clock().instant();
        Instant end = until.isAfter(now) ? now : until;
        Instant start = from.isBefore(Instant.EPOCH) ? Instant.EPOCH : from;
        return dashboards().build(start.isAfter(end) ? end : start, end, null);
    }

    /** The name of the source in an alert or an incident. It may be a file's, and so personal data. */
    public String sourceName(String source) {
        engine.requirePerson();
        return engine.db()
                .read(sql -> new Dashboards(engine).describe(sql, source, new MetricCounts().summary()))
                .name();
    }

    /** The same figures in Prometheus's text format. */
    public static String prometheus(Dashboard dashboard) {
        return Prometheus.format(dashboard);
    }

    private Dashboards dashboards() {
        engine.requirePerson();
        engine.operations().pipeline().flush();
        return new Dashboards(engine);
    }
}
