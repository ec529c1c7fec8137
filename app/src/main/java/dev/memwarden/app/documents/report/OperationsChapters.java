package dev.memwarden.app.documents.report;

import static dev.memwarden.app.documents.report.Chapter.row;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.app.documents.report.Chapter.Column;
import dev.memwarden.app.messages.Messages;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.health.Dashboard;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.metrics.Activity;
import dev.memwarden.engine.metrics.WriteOutcome;
import dev.memwarden.engine.models.ModelStatus;
import dev.memwarden.engine.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The chapters on whether the vault works and is whole. They are about all of it, whatever the report's scope. */
final class OperationsChapters {
    private final Vault vault;
    private final Coverage coverage;

    OperationsChapters(Vault vault, Coverage coverage) {
        this.vault = vault;
        this.coverage = coverage;
    }

    Chapter health() {
        Dashboard dashboard = dashboard();
        Activity total = dashboard.total();
        Map<WriteOutcome, Long> outcomes = new EnumMap<>(WriteOutcome.class);
        Stream.of(WriteOutcome.values()).forEach(outcome -> outcomes.put(outcome, total.count(outcome)));
        Chapter chapter = new Chapter("health", "Ingestion health")
                .says(coverage.isWholeVault() ? "There" : "Across the whole vault there")
                .says((total.writes() == 1 ? "was " : "were ") + Texts.count(total.writes(), "write", "writes")
                        + ", of which "
                        + Pdf.words(total.count(WriteOutcome.FAILED)) + " failed and "
                        + Texts.count(total.count(WriteOutcome.REJECTED), "was", "were") + " rejected as not valid.")
                .says(
                        dashboard.vitals().pipelineActive()
                                ? "The pipeline is taking writes."
                                : "The pipeline is offline.")
                .figure("pipelineActive", "Taking writes", dashboard.vitals().pipelineActive())
                .figure("writes", "Writes attempted", total.writes())
                .figure(
                        "writeP50Millis",
                        "Median write, in ms",
                        total.writeLatency().p50())
                .figure(
                        "writeP95Millis",
                        "95th percentile, in ms",
                        total.writeLatency().p95())
                .figure("embedder", "Embedding model", vault.recall().model())
                .bars("byOutcome", "Writes by outcome", outcomes, Pdf::words)
                .table(
                        "models",
                        "Models",
                        List.of(
                                new Column("name", "Model", 3),
                                new Column("job", "Used for", 4),
                                new Column("revision", "Revision", 1),
                                new Column("state", "State", 1)),
                        ModelStatus.all().stream()
                                .<List<?>>map(status -> row(
                                        status.name(),
                                        status.job(),
                                        status.published() == null
                                                ? ""
                                                : status.published().revision().substring(0, 7),
                                        status.state()))
                                .toList())
                .table(
                        "alerts",
                        "Alerts that hold now",
                        List.of(
                                new Column("alert", "Alert", 2),
                                new Column("since", "Since", 2),
                                new Column("what", "What was seen", 4)),
                        dashboard.alerts().stream()
                                .<List<?>>map(alert -> row(Messages.title(alert), alert.since(), alert.what()))
                                .toList())
                .table(
                        "incidents",
                        "Incidents, newest first",
                        List.of(
                                new Column("at", "When", 3),
                                new Column("incident", "Incident", 3),
                                new Column("cause", "Cause", 3),
                                new Column("count", "Times", 1)),
                        dashboard.incidents().stream()
                                .<List<?>>map(incident -> row(
                                        incident.at(), Messages.title(incident), incident.cause(), incident.count()))
                                .toList());
        dashboard.alerts().stream()
                .map(alert -> Messages.title(alert) + ".")
                .distinct()
                .forEach(title -> chapter.concernIf(true, title));
        return chapter;
    }

    /** Verifies the vault now, so that the report rests on no earlier check. */
    Chapter integrity(Progress progress) {
        Verification checked = vault.integrity().verify(progress);
        AuditLog.Head head = vault.audit().head();
        Optional<Instant> lastBackup = vault.backups().copies().stream()
                .filter(copy -> copy.kind() == Copy.Kind.BACKUP)
                .map(Copy::at)
                .max(Comparator.naturalOrder());
        return new Chapter("integrity", "Integrity")
                .says(
                        checked.ok()
                                ? "The whole vault was verified for this report, and is intact."
                                : "The vault was verified for this report, and failed. Its figures may be wrong.")
                .says(lastBackup
                        .map(at -> "The last backup is from " + Pdf.words(at) + ".")
                        .orElse("No backup has been made."))
                .concernIf(!checked.ok(), "The vault failed its verification.")
                .explain("Verifying checks every page of the file, each memory's seal, the links between memories, the"
                        + " search indexes, the erasure ledger and the audit log's hash chain. The log's last hash"
                        + " vouches for every entry before it.")
                .figure("ok", "Intact", checked.ok())
                .figure("pages", "Pages checked", checked.pages())
                .figure("memories", "Memories checked", checked.memories())
                .figure("auditEntry", "Last audit entry", head.number())
                .figure("auditHash", "Its hash", head.hash())
                .figure("lastBackup", "Last backup", lastBackup.orElse(null))
                .table(
                        "problems",
                        "Problems",
                        List.of(new Column("area", "Where", 1), new Column("message", "Problem", 6)),
                        checked.problems().stream()
                                .<List<?>>map(problem -> row(problem.area(), problem.message()))
                                .toList());
    }

    private Dashboard dashboard() {
        Instant now = vault.options().clock().instant();
        AuditLog log = vault.audit();
        Instant created = log.page(AuditLog.Filter.ALL, log.head().number() - 1, 1).stream()
                .map(AuditLog.Entry::at)
                .findFirst()
                .orElse(now);
        Instant until = Objects.requireNonNullElse(coverage.until(), now.plusSeconds(1));
        Instant from = Objects.requireNonNullElse(
                coverage.from(), Collections.min(List.of(created, until)).minus(Duration.ofDays(1)));
        return vault.health().dashboard(from, until.isAfter(from) ? until : from.plusSeconds(1));
    }
}
