package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.audit.Copy;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.sources.Traces;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Puts together what a certificate says. It claims only what the report records as checked. */
public final class CertificateContent {
    private static final List<String> NOT_CHECKED = List.of(
            "Disk blocks, snapshots and swap space below the file system, where encrypted pages may linger.",
            "The backups and exports listed here, and any source or copy that this vault does not know of.",
            "The identifiers that the person's other open requests keep, encrypted, until those are answered.",
            "What pictures, sound and film in the sources show.",
            "What agents and their model providers kept of the memories that they were served.",
            "Memories that describe the person without any identifier given, unless an officer added them.");

    private final SourceDuties duties;
    private final Supplier<List<Copy>> vaultCopies;
    private final AuditChain audit;
    private final Clock clock;
    private final String vaultId;
    private final Supplier<String> version;

    public CertificateContent(
            SourceDuties duties,
            Supplier<List<Copy>> vaultCopies,
            AuditChain audit,
            Clock clock,
            String vaultId,
            Supplier<String> version) {
        this.duties = duties;
        this.vaultCopies = vaultCopies;
        this.audit = audit;
        this.clock = clock;
        this.vaultId = vaultId;
        this.version = version;
    }

    Edition of(Sql sql, String erasure) {
        return new Edition(sql, erasure);
    }

    /** One erasure as it stands now, with the earlier ones of its case. */
    final class Edition {
        private final Sql sql;
        private final String erasure;
        private final Report report;
        private final CertifiedSources sources;

        private Edition(Sql sql, String erasure) {
            this.sql = sql;
            this.erasure = erasure;
            List<String> ofCase = Cases.erasuresWith(sql, erasure);
            report = ofCase.subList(0, ofCase.indexOf(erasure) + 1).stream()
                    .map(one -> Report.read(sql, one))
                    .reduce((earlier, later) -> later.after(earlier))
                    .orElseGet(() -> Report.read(sql, erasure));
            sources = new CertifiedSources(report.sources(), duties.standing(ofCase), Traces.of(sql, erasure));
        }

        CertifiedSources sources() {
            return sources;
        }

        ObjectNode json(long edition) {
            List<String> open = openItems();
            boolean found = report.total() > 0 || sources.all().stream().anyMatch(source -> source.records() > 0);
            Certificate.Outcome outcome = !open.isEmpty()
                    ? Certificate.Outcome.PARTLY_ERASED
                    : found ? Certificate.Outcome.ERASED : Certificate.Outcome.NOTHING_FOUND;
            ObjectNode content = Json.object()
                    .put("outcome", outcome.words())
                    .put("summary", summary(outcome, open))
                    .put("erased", report.total())
                    .put("erasure", erasure)
                    .put("edition", edition)
                    .put("issuedAt", Instant.ofEpochMilli(clock.millis()).toString())
                    .put("vault", vaultId)
                    .put("software", "Memwarden " + version.get());
            content.set("case", tree(report.about()));
            content.set("counts", tree(report.counts()));
            content.set("checks", ((ObjectNode) tree(checks())).put("sourcesSearched", Traces.searched(sql, erasure)));
            content.set("notChecked", tree(notChecked()));
            content.set("served", tree(report.served()));
            content.set("sources", sources.json());
            content.set("copies", copies());
            content.set("auditHead", tree(audit.head(sql)));
            return content;
        }

        private List<String> notChecked() {
            Stream<String> installed = Traces.leftOut(sql, erasure).stream()
                    .map(place ->
                            "The installed programs, plugins or models in " + place + ", which were not searched.");
            return Stream.concat(NOT_CHECKED.stream(), installed).toList();
        }

        private Report.Checks checks() {
            return Objects.requireNonNull(report.checks(), "Only a verified erasure is certified");
        }

        private List<String> openItems() {
            Report.Counts counts = report.counts();
            Stream<String> kept = counts.kept().stream()
                    .filter(Report.Kept::legalGround)
                    .map(one -> Texts.count(one.count(), "item", "items") + " kept on a legal ground (" + one.reason()
                            + ")");
            Stream<String> others = Stream.of(
                    Texts.count(
                            counts.undecided() + checks().strays().size(),
                            "undecided possible match",
                            "undecided possible matches"),
                    Texts.count(counts.held(), "item under legal hold", "items under legal hold"),
                    Texts.count(
                            checks().inSettings() ? 1 : 0, "setting of the vault that names the person", "settings"),
                    Texts.count(sources.unclean(), "outside source not cleaned", "outside sources not cleaned"),
                    Texts.count(
                            sources.unreached(),
                            "outside source that could not be searched",
                            "outside sources that could not be searched"));
            return Stream.concat(kept, others)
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

        /** Backups and exports from before the erasure, which may still hold what it removed. */
        private ArrayNode copies() {
            Instant started = report.about().startedAt();
            ArrayNode copies = Json.array();
            vaultCopies.get().stream()
                    .filter(copy -> !copy.at().isAfter(started))
                    .forEach(copy -> copies.addObject()
                            .put("id", copy.id())
                            .put("kind", Texts.word(copy.kind()))
                            .put("at", copy.at().toString()));
            sql.each(
                    "SELECT id, kind, at FROM export WHERE at <= ? AND destroyed_at IS NULL ORDER BY at",
                    row -> copies.addObject()
                            .put("id", row.getString(1))
                            .put("kind", row.getString(2))
                            .put("at", Instant.ofEpochMilli(row.getLong(3)).toString()),
                    started);
            return copies;
        }
    }

    private static JsonNode tree(Object value) {
        return Json.mapper().valueToTree(value);
    }
}
