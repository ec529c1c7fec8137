package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.Vault;
import dev.memwarden.engine.backup.Copies;
import dev.memwarden.engine.privacy.rights.Disclosures;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.sources.SourceStanding;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts together what a certificate says. It claims only what the report records as checked. */
final class CertificateContent {
    private static final List<String> NOT_CHECKED = List.of(
            "Disk blocks, snapshots and swap space below the file system, where encrypted pages may linger.",
            "The backups, exports and outside sources listed here, and any copy that was made without this software.",
            "What agents and their model providers kept of the memories that they were served.",
            "Memories that describe the person without any identifier given, unless an officer added them.");

    private final Engine engine;
    private final Sql sql;
    private final String erasure;
    private final Report report;

    CertificateContent(Engine engine, Sql sql, String erasure) {
        this.engine = engine;
        this.sql = sql;
        this.erasure = erasure;
        report = Report.read(sql, erasure);
    }

    ObjectNode of(long edition) {
        ArrayNode sources = sources();
        List<String> open = openItems(sources.valueStream()
                .filter(source -> !source.path("cleaned").asBoolean())
                .count());
        Certificate.Outcome outcome = !open.isEmpty()
                ? Certificate.Outcome.PARTLY_ERASED
                : report.total() > 0 ? Certificate.Outcome.ERASED : Certificate.Outcome.NOTHING_FOUND;
        ObjectNode content = Json.object()
                .put("outcome", outcome.words())
                .put("summary", summary(outcome, open))
                .put("erased", report.total())
                .put("erasure", erasure)
                .put("edition", edition)
                .put("issuedAt", Instant.ofEpochMilli(engine.clock().millis()).toString())
                .put("vault", engine.keyring().vaultId())
                .put("software", "Memwarden " + Vault.version());
        content.set("case", tree(report.about()));
        content.set("counts", tree(report.counts()));
        content.set("checks", tree(Objects.requireNonNull(report.checks(), "Only a verified erasure is certified")));
        content.set("notChecked", tree(NOT_CHECKED));
        content.set("served", tree(report.served()));
        content.set("sources", sources);
        content.set("copies", copies());
        content.set("auditHead", tree(engine.audit().head(sql)));
        return content;
    }

    private List<String> openItems(long uncleanedSources) {
        Report.Counts counts = report.counts();
        long kept = counts.kept().stream()
                .filter(Report.Kept::certain)
                .mapToLong(Report.Kept::count)
                .sum();
        return Stream.of(
                        Texts.count(counts.undecided(), "undecided possible match", "undecided possible matches"),
                        Texts.count(counts.held(), "item under legal hold", "items under legal hold"),
                        Texts.count(kept, "item kept with a reason", "items kept with a reason"),
                        Texts.count(uncleanedSources, "outside source not cleaned", "outside sources not cleaned"))
                .filter(item -> !item.startsWith("0 "))
                .toList();
    }

    private String summary(Certificate.Outcome outcome, List<String> open) {
        String erased = Texts.count(report.total(), "memory was", "memories were")
                + " erased from the vault, and its files were checked.";
        return switch (outcome) {
            case ERASED -> "Erased. " + erased;
            case PARTLY_ERASED -> "Partly erased. " + erased + " Remaining: " + String.join("; ", open) + ".";
            case NOTHING_FOUND ->
                "Nothing found. " + Texts.count(report.counts().searched(), "memory was", "memories were")
                        + " searched.";
        };
    }

    private ArrayNode sources() {
        Map<String, SourceStanding> standings = new HashMap<>();
        SourceDuties.of(engine).standing(erasure).forEach(standing -> standings.put(standing.source(), standing));
        ArrayNode sources = Json.array();
        for (Report.Source source : report.sources()) {
            SourceStanding standing = standings.get(source.id());
            boolean checked = standing != null && standing.isSettled();
            String unclean = source.kind().equals(SourceRegistry.HOST)
                    ? "Not cleaned: a host keeps its own transcripts and sends prompts to its model provider"
                    : "Not cleaned";
            sources.addObject()
                    .put("id", source.id())
                    .put("kind", standing == null ? source.kind() : standing.format())
                    .put("records", source.records())
                    .put("cleaned", checked || source.declaredClean())
                    .put(
                            "state",
                            checked
                                    ? "Gone from it, as a new reading showed"
                                    : source.declaredClean() ? "Declared clean by an officer; not checked" : unclean)
                    .set("outOfReach", tree(standing == null ? List.of() : standing.outOfReach()));
        }
        return sources;
    }

    /** Backups and exports from before the erasure, which may still hold what it removed. */
    private ArrayNode copies() {
        Instant started = report.about().startedAt();
        ArrayNode copies = Json.array();
        Copies.of(engine).list().stream()
                .filter(copy -> !copy.at().isAfter(started))
                .forEach(copy -> copies.addObject()
                        .put("id", copy.id())
                        .put("kind", Texts.word(copy.kind()))
                        .put("at", copy.at().toString()));
        new Disclosures(engine)
                .list().stream()
                        .filter(export -> !export.at().isAfter(started))
                        .forEach(export -> copies.addObject()
                                .put("id", export.id())
                                .put("kind", Texts.word(export.kind()))
                                .put("at", export.at().toString()));
        return copies;
    }

    private static JsonNode tree(Object value) {
        return Json.mapper().valueToTree(value);
    }
}
