package dev.memwarden.engine.health;

import dev.memwarden.engine.health.Dashboard.Condition;
import dev.memwarden.engine.integrity.Integrity;
import dev.memwarden.engine.metrics.Activity;
import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.metrics.FaultLog;
import dev.memwarden.engine.metrics.WriteOutcome;
import dev.memwarden.engine.slots.Keys;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Puts a {@link Dashboard} together. */
final class Dashboards {
    private static final Duration DAY = Duration.ofDays(1);
    private static final double LEAST_SUCCESS_RATE = 0.99;

    private final Engine engine;
    private final FaultLog incidents;
    private final Instant now;

    Dashboards(Engine engine) {
        this.engine = engine;
        this.incidents = new FaultLog(engine);
        this.now = engine.clock().instant();
    }

    Dashboard build(Instant from, Instant until, @Nullable String only) {
        List<Fault> inPeriod = incidents.since(from).stream()
                .filter(incident -> !incident.at().isAfter(until))
                .toList();
        Dashboard.Vitals vitals = vitals();
        List<Alert> alerts = alerts(vitals);
        History history = engine.db().read(sql -> new History(sql, from, until, only, inPeriod));
        return new Dashboard(
                from,
                until,
                history.step,
                vitals,
                history.total.summary(),
                sources(history),
                history.timeline(),
                inPeriod.stream()
                        .filter(incident -> only == null || only.equals(incident.source()))
                        .toList(),
                alerts,
                readiness(vitals, alerts));
    }

    Dashboard.Vitals vitals() {
        String problem = engine.operations().pipeline().problem();
        if (problem == null && incidents.leftOffline()) {
            problem = "A write or a probe failed its check in another process, and no probe has passed since.";
        }
        Path folder = engine.folder();
        return new Dashboard.Vitals(
                problem == null,
                Objects.requireNonNullElse(problem, ""),
                engine.db().read(Probe::lastPassed).orElse(null),
                Resources.vaultBytes(folder),
                WalLimit.file(folder).length(),
                engine.options().journalSizeLimit(),
                Resources.freeBytes(folder),
                Probe.backlog(engine));
    }

    List<Alert> alerts(Dashboard.Vitals vitals) {
        Instant verified = engine.db().read(Integrity::lastPassed).orElse(Instant.EPOCH);
        // A failed verification stands until one passes. Other faults lapse after a day.
        List<Fault> open = incidents.since(verified.isBefore(now.minus(DAY)) ? verified : now.minus(DAY)).stream()
                .filter(incident ->
                        incident.at().isAfter(incident.kind() == Fault.Kind.VERIFY_FAILED ? verified : now.minus(DAY)))
                .toList();
        List<Alert> alerts = new ArrayList<>(FaultAlerts.standing(vitals, now));
        alerts.addAll(FaultAlerts.of(open));
        if (engine.knowledge().screening().detectors().list().isEmpty()) {
            alerts.add(new Alert(
                    Alert.Kind.UNSCREENED,
                    "",
                    now,
                    "Writes are stored unscreened.",
                    "Add the poisoning-detectors jar."));
        }
        alerts.addAll(engine.db().read(sql -> TrafficAlerts.of(sql, now, hosts(sql))));
        alerts.sort(Comparator.comparing(Alert::kind).thenComparing(Alert::source));
        return List.copyOf(alerts);
    }

    /** Hosts and embedding programs, but not those whose key has been revoked. */
    private Set<String> hosts(Sql sql) {
        Map<Boolean, Set<String>> names = engine.operations().keys(engine.caller()).list().stream()
                .collect(Collectors.partitioningBy(
                        Keys.Entry::revoked, Collectors.mapping(Keys.Entry::name, Collectors.toSet())));
        Set<String> retired = new HashSet<>(names.getOrDefault(true, Set.of()));
        retired.removeAll(names.getOrDefault(false, Set.of()));
        return engine.sources().all(sql).stream()
                .filter(source -> source.kind().equals(SourceRegistry.EMBEDDED)
                        || (source.kind().equals(SourceRegistry.HOST) && !retired.contains(source.name())))
                .map(SourceRegistry.Entry::id)
                .collect(Collectors.toSet());
    }

    private List<Dashboard.SourceActivity> sources(History history) {
        return engine.db()
                .read(sql -> history.bySource.entrySet().stream()
                        .map(entry ->
                                describe(sql, entry.getKey(), entry.getValue().summary()))
                        .sorted(Comparator.comparingLong((Dashboard.SourceActivity source) ->
                                        -source.activity().writes())
                                .thenComparing(Dashboard.SourceActivity::id))
                        .toList());
    }

    Dashboard.SourceActivity describe(Sql sql, String id, Activity activity) {
        return engine.sources()
                .get(sql, id)
                .map(source -> new Dashboard.SourceActivity(id, source.kind(), shortName(source), activity))
                .orElseGet(() -> id.isEmpty()
                        ? new Dashboard.SourceActivity(id, "engine", "Memwarden itself", activity)
                        : new Dashboard.SourceActivity(id, "unknown", "Unknown source", activity));
    }

    /** A file goes by the end of its path, which is the part that tells it from the others. */
    private static String shortName(SourceRegistry.Entry source) {
        String name = source.name();
        int last = Math.max(name.lastIndexOf('/'), name.lastIndexOf('\\'));
        return source.kind().equals(SourceRegistry.HOST) || last == name.length() - 1 ? name : name.substring(last + 1);
    }

    private Dashboard.Readiness readiness(Dashboard.Vitals vitals, List<Alert> alerts) {
        List<Fault> faults = incidents.since(now.minus(DAY));
        Activity day = engine.db()
                .read(sql -> new History(sql, now.minus(DAY), now, null, faults))
                .total
                .summary();
        long outages = faults.stream()
                .filter(fault -> fault.kind() == Fault.Kind.PROBE_FAILED || fault.kind() == Fault.Kind.READ_BACK_FAILED)
                .mapToLong(Fault::count)
                .sum();
        Instant probed = vitals.lastProbe();
        boolean watched = probed != null && probed.isAfter(now.minus(DAY));
        double rate = day.successRate().orElse(1);
        return new Dashboard.Readiness(List.of(
                new Condition(
                        "The pipeline stayed online",
                        watched && outages == 0 && vitals.pipelineActive(),
                        watched || outages > 0 ? outages + " failed checks" : "no probe has run"),
                new Condition(
                        "No write failed",
                        day.count(WriteOutcome.FAILED) == 0,
                        day.count(WriteOutcome.FAILED) + " failed"),
                new Condition(
                        "At least 99% of writes succeeded",
                        rate >= LEAST_SUCCESS_RATE,
                        day.writes() == 0 ? "no writes" : Math.floor(1000 * rate) / 10 + "% of " + day.writes()),
                new Condition("No alert is open", alerts.isEmpty(), alerts.size() + " open")));
    }
}
