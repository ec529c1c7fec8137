package dev.memwarden.app.documents.report;

import static dev.memwarden.app.documents.report.Chapter.row;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.app.documents.report.Chapter.Column;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.rights.Privacy;
import dev.memwarden.engine.privacy.rights.Retention;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The chapters on personal data, the requests of the people it is about, and how long it is kept. */
final class PrivacyChapters {
    private final Privacy privacy;
    private final Memories memories;
    private final Coverage coverage;

    PrivacyChapters(Vault vault, Coverage coverage) {
        this.coverage = coverage;
        privacy = vault.privacy();
        memories = vault.memories();
    }

    Chapter personalData(Progress progress) {
        Map<PiiType, Long> byKind = new LinkedHashMap<>();
        privacy.inventory().totals(coverage.memories(), progress).entrySet().stream()
                .sorted(Map.Entry.<PiiType, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEach(count -> byKind.put(count.getKey(), count.getValue()));
        long holding = memories.count(coverage.memories().with(Facet.PERSONAL_DATA, "any"));
        long credentials = byKind.getOrDefault(PiiType.CREDENTIAL, 0L);
        Chapter chapter = new Chapter("personalData", "Personal data")
                .says(
                        holding == 0
                                ? "No personal identifier was recognised in any memory."
                                : "Personal data of " + Texts.count(byKind.size(), "kind", "kinds")
                                        + " was recognised in " + Texts.count(holding, "memory", "memories") + ".")
                .concernIf(
                        credentials > 0,
                        Texts.count(credentials, "memory holds", "memories hold")
                                + " what looks like a password or key.")
                .explain("These counts come from an automatic search, which misses some data and mistakes other"
                        + " text for it. All that is kept under a user's id is personal data, whatever it says.")
                .figure("memories", "Memories in which it was recognised", holding)
                .bars("byKind", "Memories by kind of personal data", byKind, PiiType::label);
        return byKind.keySet().stream().anyMatch(PiiType::special)
                ? chapter.says("Some hint at special categories, such as health or religion, or at offences.")
                : chapter;
    }

    /** Those received in the period, and earlier ones that are still open. People are named by reference only. */
    Chapter requests() {
        ZoneId zone = privacy.settings().zone();
        List<Requests.Standing> requests = privacy.requests().list().stream()
                .filter(standing -> isCovered(standing.request(), zone))
                .toList();
        Map<String, Long> byTiming = requests.stream()
                .collect(Collectors.groupingBy(PrivacyChapters::timing, TreeMap::new, Collectors.counting()));
        long open =
                requests.stream().filter(standing -> standing.request().open()).count();
        long late =
                requests.stream().filter(standing -> standing.daysLeft() < 0).count();
        long urgent = requests.stream().filter(Requests.Standing::urgent).count();
        long unfinished = privacy.erasures().unfinished();
        return new Chapter("requests", "Requests against their deadlines")
                .says(
                        requests.isEmpty()
                                ? "No data subject's request is on record."
                                : "The vault's register has " + Texts.count(requests.size(), "request", "requests")
                                        + ": "
                                        + Pdf.words(requests.size() - open) + " closed and " + Pdf.words(open)
                                        + " open. "
                                        + (late == 0 ? "None" : Pdf.words(late)) + " ran past the deadline.")
                .concernIf(
                        urgent > 0,
                        Texts.count(urgent, "open request is", "open requests are")
                                + " within a week of the deadline, or past it.")
                .concernIf(
                        unfinished > 0,
                        Texts.count(unfinished, "erasure has", "erasures have") + " begun but not been verified.")
                .bars("byTiming", "Requests by how they stand", byTiming, words -> words)
                .table(
                        "requests",
                        "Requests",
                        requestColumns(),
                        requests.stream().<List<?>>map(PrivacyChapters::cells).toList());
    }

    Chapter retention() {
        List<Retention.Due> rules = privacy.retention().preview();
        List<Measures.Measure> measures = privacy.measures().list();
        long holds = measures.stream()
                .filter(measure -> measure.kind() == Measures.Kind.HOLD)
                .count();
        long overrun = rules.stream().filter(due -> due.expired() > 0).count();
        return new Chapter("retention", "Retention")
                .says(
                        rules.isEmpty()
                                ? "The vault has no retention rule, so memories are kept until they are erased."
                                : "The vault has " + Texts.count(rules.size(), "retention rule", "retention rules")
                                        + ".")
                .says(
                        holds == 0
                                ? "No legal hold is in force."
                                : Texts.count(holds, "legal hold is", "legal holds are") + " in force.")
                .concernIf(
                        overrun > 0,
                        "Under " + Texts.count(overrun, "retention rule", "retention rules")
                                + ", memories are past their time and not yet removed.")
                .concernIf(
                        rules.stream().anyMatch(due -> !due.rule().confirmed()),
                        "A retention rule waits for an officer to confirm it, and does not run until then.")
                .table(
                        "rules",
                        "Rules",
                        List.of(
                                new Column("covers", "Covers", 4),
                                new Column("days", "Days kept", 1),
                                new Column("expired", "Past their time", 1),
                                new Column("held", "Under hold", 1)),
                        rules.stream()
                                .<List<?>>map(due ->
                                        row(due.rule().covers(), due.rule().days(), due.expired(), due.held()))
                                .toList())
                .table(
                        "measures",
                        "Holds and restrictions in force",
                        List.of(
                                new Column("kind", "Kind", 2),
                                new Column("owner", "Placed by", 3),
                                new Column("placedAt", "Since", 4),
                                new Column("reviewOn", "Review on", 2),
                                new Column("memories", "Memories", 2)),
                        measures.stream()
                                .<List<?>>map(measure -> row(
                                        measure.kind(),
                                        measure.owner(),
                                        measure.placedAt(),
                                        measure.reviewOn(),
                                        measure.memories()))
                                .toList());
    }

    private boolean isCovered(Request request, ZoneId zone) {
        Instant received =
                request.intake().received().atTime(LocalTime.NOON).atZone(zone).toInstant();
        Instant from = coverage.from();
        return coverage.includes(received) || (request.open() && from != null && received.isBefore(from));
    }

    private static List<Column> requestColumns() {
        return List.of(
                new Column("reference", "Reference", 55),
                new Column("right", "Right", 60),
                new Column("law", "Law", 38),
                new Column("received", "Received", 62),
                new Column("due", "Due", 62),
                new Column("closed", "Closed", 62),
                new Column("state", "State", 55),
                new Column("outcome", "Outcome", 48),
                new Column("daysLeft", "Days to spare", 42));
    }

    private static List<?> cells(Requests.Standing standing) {
        Request request = standing.request();
        Request.Closing closing = request.closing();
        return row(
                request.intake().reference(),
                request.intake().right(),
                request.intake().law().label(),
                request.intake().received(),
                standing.deadline().due(),
                closing == null ? null : closing.on(),
                request.state(),
                Optional.ofNullable(standing.outcome())
                        .map(Certificate.Outcome::words)
                        .orElse(null),
                standing.daysLeft());
    }

    private static String timing(Requests.Standing standing) {
        return (standing.request().open() ? "Open, " : "Closed, ") + (standing.daysLeft() < 0 ? "late" : "in time");
    }
}
