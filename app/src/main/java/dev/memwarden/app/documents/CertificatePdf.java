package dev.memwarden.app.documents;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.files.ProtectedFile;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Prints a certificate for an auditor, from the signed document alone. */
public final class CertificatePdf {
    private final JsonNode content;
    private final Pdf pdf;

    private CertificatePdf(JsonNode content) {
        this.content = content;
        String reference = text("/case/reference");
        pdf = new Pdf(
                "Certificate of erasure",
                "Request " + reference + ", edition " + text("/edition"),
                "Certificate of erasure " + reference);
        // The rule for output files reads it, so that only this vault's next certificate replaces the file.
        pdf.property("Vault", text("/vault"));
    }

    /** Replaces no other protected file than a certificate of the same vault. */
    public static void write(Certificate certificate, OutputFiles outputs, Path file) {
        JsonNode content = Json.mapper().readTree(certificate.json());
        outputs.write(
                file,
                ProtectedFile.newest(
                        ProtectedFile.Kind.CERTIFICATE_PDF,
                        content.path("vault").asString()),
                new CertificatePdf(content).pdf()::writeTo);
    }

    private Pdf pdf() {
        boolean partly = text("/outcome").equals(Certificate.Outcome.PARTLY_ERASED.words());
        pdf.verdict(partly ? Pdf.News.ATTENTION : Pdf.News.GOOD, text("/summary"));
        request();
        items();
        checks();
        elsewhere();
        signature();
        return pdf;
    }

    private void request() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("Reference", text("/case/reference"));
        facts.put("Received", text("/case/received") + ", under the " + text("/case/law"));
        facts.put("Legal ground", or("/case/ground", "Not recorded"));
        facts.put("Identity check", content.at("/case/identityChecked").asBoolean() ? "Recorded" : "Not recorded");
        facts.put("Officer", text("/case/officer"));
        facts.put("Approved by", or("/case/approver", "No second officer was required"));
        facts.put("Erasure begun", time("/case/startedAt"));
        facts.put("Files checked", time("/checks/at"));
        facts.put("Suppressed until", time("/case/suppressedUntil"));
        pdf.heading("The request").facts(facts);
    }

    private void items() {
        List<List<Object>> rows = new ArrayList<>();
        content.at("/counts/erasedByKind")
                .properties()
                .forEach(kind -> rows.add(
                        List.of("Erased: " + kind.getKey(), kind.getValue().asLong())));
        rows.add(List.of("Of those, stored again without the person's part", number("/counts/redacted")));
        rows.add(List.of("Kept under a legal hold", number("/counts/held")));
        for (JsonNode kept : content.at("/counts/kept")) {
            String match =
                    kept.path("legalGround").asBoolean(kept.path("certain").asBoolean())
                            ? "Kept on a legal ground: "
                            : "About someone else: ";
            rows.add(List.of(
                    match + kept.path("reason").asString(), kept.path("count").asLong()));
        }
        rows.add(List.of(
                "Possible matches that nobody has decided on",
                number("/counts/undecided") + content.at("/checks/strays").size()));
        pdf.heading("What was erased and what was kept").table(List.of("Item", "Memories"), List.of(5, 1), rows);
    }

    private void checks() {
        pdf.heading("Checks that were run")
                .bullets(List.of(
                        Texts.count(number("/counts/searched"), "memory was", "memories were")
                                + " searched, in every tier, status and version.",
                        "The keyword index was rewritten, the database was rebuilt without its free pages, and its write-ahead log was emptied.",
                        "All " + Texts.count(number("/checks/pages"), "page", "pages")
                                + " of the database, decrypted, and "
                                + Texts.count(number("/checks/otherFiles"), "other file", "other files")
                                + " were read for "
                                + Texts.count(number("/checks/spellings"), "spelling", "spellings")
                                + " of the person's identifiers.",
                        "Spellings that stand in what was left or is someone else's, such as a relative's surname: "
                                + number("/checks/spellingsKept")
                                + ". Identifiers too short or common to look for among raw bytes: "
                                + number("/checks/identifiersTooShort") + ".",
                        content.at("/checks/sourcesSearched").isMissingNode()
                                ? "The outside sources were not searched byte by byte."
                                : "Outside sources searched byte by byte, whatever their format: "
                                        + number("/checks/sourcesSearched") + "."));
        pdf.heading("What was not checked")
                .bullets(content.path("notChecked")
                        .valueStream()
                        .map(JsonNode::asString)
                        .toList());
    }

    private void elsewhere() {
        table(
                "Agents that had been served the data",
                "/served",
                List.of("Agent", "Times"),
                List.of(5, 1),
                agent -> List.of(
                        agent.path("agent").asString(), agent.path("times").asLong()));
        table(
                "Outside sources",
                "/sources",
                List.of("Source", "Kind", "Records", "State"),
                List.of(3, 2, 1, 4),
                source -> List.of(
                        source.path("name").asString("").isEmpty()
                                ? source.path("id").asString()
                                : source.path("name").asString() + " ("
                                        + source.path("id").asString() + ")",
                        source.path("kind").asString(),
                        source.path("records").asLong(),
                        source.path("state").asString()
                                + source.path("outOfReach")
                                        .valueStream()
                                        .map(place -> ". Out of reach: " + place.asString())
                                        .collect(Collectors.joining())));
        table(
                "Backups and exports from before the erasure",
                "/copies",
                List.of("Copy", "Kind", "Made"),
                List.of(1, 1, 1),
                copy -> List.of(
                        copy.path("id").asString(),
                        copy.path("kind").asString().replace('_', ' '),
                        Instant.parse(copy.path("at").asString())));
    }

    private void signature() {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("Issued", time("/issuedAt"));
        facts.put("Erasure", text("/erasure"));
        facts.put("Vault", text("/vault"));
        facts.put("Audit chain head", "Entry " + text("/auditHead/number") + ", " + text("/auditHead/hash"));
        facts.put("Signing key (Ed25519)", text("/signature/fingerprint"));
        facts.put("Software", text("/software"));
        pdf.heading("Signature")
                .facts(facts)
                .note(
                        "This PDF is a reading copy. The proof is the signed JSON file, which \"memwarden certificate verify\" checks without the vault.");
    }

    private void table(
            String heading,
            String path,
            List<String> header,
            List<Integer> shares,
            Function<JsonNode, List<Object>> row) {
        pdf.heading(heading);
        if (content.at(path).isEmpty()) {
            pdf.paragraph("None is on record.");
        } else {
            pdf.table(header, shares, content.at(path).valueStream().map(row).toList());
        }
    }

    private String text(String path) {
        return content.at(path).asString();
    }

    private String or(String path, String otherwise) {
        return text(path).isBlank() ? otherwise : text(path);
    }

    private long number(String path) {
        return content.at(path).asLong();
    }

    private Instant time(String path) {
        return Instant.parse(text(path));
    }
}
