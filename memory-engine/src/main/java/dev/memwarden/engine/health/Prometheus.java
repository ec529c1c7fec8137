package dev.memwarden.engine.health;

import dev.memwarden.engine.metrics.Activity;
import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.metrics.WriteOutcome;
import dev.memwarden.engine.text.Texts;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** A dashboard in Prometheus's text format. Figures cover the dashboard's period, so all of them are gauges. */
final class Prometheus {
    private final Map<String, StringBuilder> families = new LinkedHashMap<>();

    private Prometheus() {}

    static String format(Dashboard dashboard) {
        Prometheus text = new Prometheus();
        text.addVault(dashboard);
        dashboard.sources().forEach(text::addSource);
        for (Alert.Kind kind : Alert.Kind.values()) {
            long open = dashboard.alerts().stream()
                    .filter(alert -> alert.kind() == kind)
                    .count();
            text.add("alerts", "Open alerts.", label("kind", Texts.word(kind)), open);
        }
        for (Fault.Kind kind : Fault.Kind.values()) {
            List<Fault> ofKind = dashboard.incidents().stream()
                    .filter(one -> one.kind() == kind)
                    .toList();
            String labels = label("kind", Texts.word(kind));
            text.add(
                    "faults",
                    "Faults in the period.",
                    labels,
                    ofKind.stream().mapToLong(Fault::count).sum());
            text.add(
                    "fault_detection_seconds",
                    "The longest time from a fault to its detection.",
                    labels,
                    ofKind.stream()
                            .mapToDouble(one -> one.detection().toNanos() / 1e9)
                            .max()
                            .orElse(0));
        }
        return String.join("", text.families.values());
    }

    private void addVault(Dashboard dashboard) {
        Dashboard.Vitals vitals = dashboard.vitals();
        add("pipeline_active", "1 if the pipeline takes writes.", "", vitals.pipelineActive() ? 1 : 0);
        add(
                "stable",
                "1 if the last 24 hours were stable.",
                "",
                dashboard.readiness().stable() ? 1 : 0);
        add(
                "report_timestamp_seconds",
                "When these figures were taken.",
                "",
                dashboard.until().getEpochSecond());
        add(
                "period_seconds",
                "The period that counts and latencies cover.",
                "",
                Duration.between(dashboard.from(), dashboard.until()).toSeconds());
        add(
                "success_ratio",
                "The share of writes neither rejected nor failed.",
                "",
                dashboard.total().successRate().orElse(1));
        add("vault_bytes", "The size of the database file.", "", vitals.vaultBytes());
        add("wal_bytes", "The size of the write-ahead log.", "", vitals.walBytes());
        add("disk_free_bytes", "Free space on the vault's disk.", "", vitals.freeBytes());
        add("consolidation_backlog", "Memories that wait for consolidation.", "", vitals.backlog());
    }

    private void addSource(Dashboard.SourceActivity source) {
        String labels = label("source", source.id()) + "," + label("source_kind", source.kind()) + ","
                + label("host", source.hostName());
        Activity activity = source.activity();
        for (WriteOutcome outcome : WriteOutcome.values()) {
            add(
                    "writes",
                    "Writes in the period.",
                    labels + "," + label("outcome", Texts.word(outcome)),
                    activity.count(outcome));
        }
        add(
                "recalls",
                "Recalls in the period.",
                labels,
                activity.recallLatency().count());
        add("injected_tokens", "Tokens put into prompts in the period.", labels, activity.injectedTokens());
        add("budget_tokens", "Tokens that those prompts allowed.", labels, activity.budgetTokens());
        addLatency("write", labels, activity.writeLatency());
        addLatency("recall", labels, activity.recallLatency());
    }

    private void addLatency(String of, String labels, Activity.Latency latency) {
        if (latency.count() > 0) {
            new TreeMap<>(Map.of("50", latency.p50(), "95", latency.p95(), "99", latency.p99()))
                    .forEach((percentile, millis) -> add(
                            of + "_latency_seconds",
                            "Percentiles of the time to " + of + ".",
                            labels + "," + label("percentile", percentile),
                            Math.round(millis * 1000) / 1e6));
        }
    }

    private void add(String name, String help, String labels, Number value) {
        String full = "memwarden_" + name;
        families.computeIfAbsent(
                        full, key -> new StringBuilder("# HELP " + full + " " + help + "\n# TYPE " + full + " gauge\n"))
                .append(full)
                .append(labels.isEmpty() ? " " : "{" + labels + "} ")
                .append(value)
                .append('\n');
    }

    private static String label(String name, String value) {
        return name + "=\"" + value.replace("\\", "\\\\").replace("\"", "\\\"").replace("\n", "\\n") + "\"";
    }
}
