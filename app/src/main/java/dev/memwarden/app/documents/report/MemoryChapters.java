package dev.memwarden.app.documents.report;

import static dev.memwarden.app.documents.report.Chapter.row;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.app.documents.report.Chapter.Column;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryFilter.Facet;
import dev.memwarden.engine.browse.TrustBand;
import dev.memwarden.engine.screening.TrustDecision;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.threats.Threat;
import dev.memwarden.engine.threats.Trust;
import java.time.Instant;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The chapters on what the vault holds and how far it can be trusted. */
final class MemoryChapters {
    private final Vault vault;
    private final Coverage coverage;
    private final Memories memories;
    private final Trust trust;
    private final MemoryFilter covered;

    MemoryChapters(Vault vault, Coverage coverage) {
        this.vault = vault;
        this.coverage = coverage;
        memories = vault.memories();
        trust = vault.trust();
        covered = coverage.memories();
    }

    Chapter inventory() {
        Map<String, Long> bySource = memories.countBy(Facet.SOURCE, covered);
        Map<String, Long> byUser = memories.countBy(Facet.USER, covered);
        Map<String, String> sourceNames = memories.sourceNames();
        long records = bySource.values().stream().mapToLong(Long::longValue).sum();
        long all = memories.count(covered);
        return new Chapter("inventory", "Inventory")
                .says(Texts.count(records, "record is", "records are") + " stored, from "
                        + Texts.count(bySource.size(), "source", "sources") + ", for "
                        + Texts.count(byUser.size(), "user", "users") + ".")
                .says(
                        all == records
                                ? "Nothing has been derived from them."
                                : "Memwarden derived "
                                        + Texts.count(all - records, "further memory", "further memories")
                                        + " from them, such as facts and summaries.")
                .figure("recordsStored", "Records stored", records)
                .figure("derived", "Memories derived from them", all - records)
                .figure("memories", "Memories in all", all)
                .bars("byTier", "Memories by tier", memories.countBy(Facet.TIER, covered), MemoryChapters::capital)
                .bars(
                        "byStatus",
                        "Memories by status",
                        memories.countBy(Facet.STATUS, covered),
                        MemoryChapters::capital)
                .timeline(
                        "byDay",
                        "Memories by when they were said or, if that is unknown, stored",
                        memories.countByDay(covered))
                .table(
                        "sources",
                        "Sources",
                        List.of(new Column("name", "Source", 4), new Column("records", "Records", 1)),
                        largestFirst(bySource, id -> sourceNames.getOrDefault(id, "A removed source")))
                .table(
                        "users",
                        "Users",
                        List.of(new Column("user", "User", 4), new Column("memories", "Memories", 1)),
                        largestFirst(byUser, user -> user));
    }

    Chapter trust() {
        Map<TrustBand, Long> byBand = new LinkedHashMap<>();
        Stream.of(TrustBand.HIGH, TrustBand.MEDIUM, TrustBand.LOW)
                .forEach(band -> byBand.put(band, memories.count(band.narrow(covered))));
        MemoryFilter low = TrustBand.LOW.narrow(covered);
        long lowAndServed = memories.count(low.with(Facet.STATUS, Status.ACTIVE));
        return new Chapter("trust", "Trust")
                .says("Trust is high for " + Texts.count(byBand.getOrDefault(TrustBand.HIGH, 0L), "memory", "memories")
                        + ", medium for " + Pdf.words(byBand.get(TrustBand.MEDIUM)) + " and low for "
                        + Pdf.words(byBand.get(TrustBand.LOW)) + ".")
                .says(
                        lowAndServed == 0
                                ? "No memory of low trust is active."
                                : "Of those with low trust, " + Texts.count(lowAndServed, "is", "are") + " active.")
                .explain("Trust runs from 0 to 1. It comes from where a memory's words came from and from what the"
                        + " detectors found, and is never above that of what the memory was derived from. It is low"
                        + " under " + TrustBand.MEDIUM.from() + " and high from " + TrustBand.HIGH.from() + ".")
                .figure("lowAndActive", "Low trust and active", lowAndServed)
                .bars("byBand", "Memories by trust", byBand, Pdf::words)
                .bars(
                        "byOrigin",
                        "Memories by origin",
                        memories.countBy(Facet.ORIGIN, covered),
                        MemoryChapters::capital);
    }

    Chapter threats() {
        Instant until = Objects.requireNonNullElse(
                coverage.until(), vault.options().clock().instant().plusMillis(1));
        List<Threat> threats =
                trust.threats().foundBetween(Objects.requireNonNullElse(coverage.from(), Instant.EPOCH), until).stream()
                        .filter(threat -> coverage.includes(threat.memory().scope()))
                        .sorted(Comparator.comparing((Threat threat) -> threat.decision() != null)
                                .thenComparing(Threat::severity, Comparator.reverseOrder()))
                        .toList();
        Map<String, Long> byDecision = threats.stream()
                .collect(Collectors.groupingBy(MemoryChapters::decision, TreeMap::new, Collectors.counting()));
        long open = threats.stream().filter(threat -> threat.decision() == null).count();
        Optional<Instant> lastScan = trust.lastScan();
        boolean screened = !trust.detectors().isEmpty();
        return new Chapter("threats", "Threats and their decisions")
                .says(
                        threats.isEmpty()
                                ? "The detectors flagged no memory."
                                : "The detectors flagged " + Texts.count(threats.size(), "memory", "memories")
                                        + ". Officers have"
                                        + " decided on " + Pdf.words(threats.size() - open) + ", and "
                                        + Texts.count(open, "waits", "wait") + " for review.")
                .concernIf(
                        open > 0, Texts.count(open, "flagged memory waits", "flagged memories wait") + " for review.")
                .concernIf(!screened, "No detector is installed, so writes are not screened.")
                .concernIf(
                        lastScan.isEmpty(),
                        "The vault has never been scanned for what shows only across memories, such as planted clusters.")
                .explain("Detectors miss some attacks and flag some harmless text, so no finding is not proof of no"
                        + " poison. The flagged text is left out of this report: search for a memory's id to see it.")
                .figure("flagged", "Flagged", threats.size())
                .figure("open", "Waiting for review", open)
                .figure("policy", "Quarantine policy", trust.policy())
                .figure("lastScan", "Last scan", lastScan.orElse(null))
                .bars("byDecision", "Threats by decision", byDecision, MemoryChapters::capital)
                .table("threats", "Threats, the open ones first", threatColumns(), threatRows(threats));
    }

    private static List<Column> threatColumns() {
        return List.of(
                new Column("id", "Memory's id", 15),
                new Column("foundAt", "Found", 15),
                new Column("severity", "Severity", 11),
                new Column("reason", "Why it was flagged", 28),
                new Column("status", "Status", 14),
                new Column("decision", "Decision", 25));
    }

    private List<List<?>> threatRows(List<Threat> threats) {
        Map<String, String> officers = vault.keys().names();
        return threats.stream()
                .<List<?>>map(threat -> row(
                        threat.memory().id(),
                        threat.foundAt(),
                        threat.severity(),
                        threat.reason(),
                        threat.memory().status(),
                        inWords(threat.decision(), officers)))
                .toList();
    }

    private static String inWords(@Nullable TrustDecision decision, Map<String, String> officers) {
        if (decision == null) {
            return "Waiting for review";
        }
        return Pdf.words(decision.ruling()) + " by " + officers.getOrDefault(decision.officer(), "a removed key")
                + " on " + Pdf.words(decision.at()) + (decision.reason() == null ? "" : ": " + decision.reason());
    }

    private static String decision(Threat threat) {
        TrustDecision decision = threat.decision();
        return decision == null ? "open" : Texts.word(decision.ruling());
    }

    private static List<List<?>> largestFirst(Map<String, Long> counts, UnaryOperator<String> name) {
        return counts.entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
                .<List<?>>map(count -> row(name.apply(count.getKey()), count.getValue()))
                .toList();
    }

    private static String capital(String word) {
        return word.substring(0, 1).toUpperCase(Locale.ROOT) + word.substring(1);
    }
}
