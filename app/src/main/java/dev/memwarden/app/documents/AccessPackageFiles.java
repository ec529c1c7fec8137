package dev.memwarden.app.documents;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.personal.subject.ThirdParties;
import dev.memwarden.engine.privacy.disclosure.DisclosureReview;
import dev.memwarden.engine.privacy.rights.AccessPackage;
import dev.memwarden.engine.privacy.rights.AccessPackage.Item;
import dev.memwarden.engine.privacy.rights.AccessPackage.Part;
import dev.memwarden.engine.privacy.rights.Disclosures;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes the answer to a request for access, as PDF and as JSON. */
public final class AccessPackageFiles {
    /** A package that was written, and its entry in the register of copies. */
    public record Written(Disclosures.Export export, AccessPackage access) {
        /** What the officer should know before sending it. */
        public List<String> warnings() {
            return Stream.of(
                            access.unreviewed() == 0
                                    ? ""
                                    : "Not reviewed: " + Texts.count(access.unreviewed(), "item was", "items were")
                                            + " withheld or redacted by rule, as perhaps a third party's. The package says so.",
                            access.onlyInSources() == 0
                                    ? ""
                                    : "The sources hold the person in "
                                            + Texts.count(access.onlyInSources(), "place", "places")
                                            + " outside any memory, which the package counts but does not copy.",
                            access.hasGaps()
                                    ? "The package has gaps marked “to be completed”. Fill in the privacy settings."
                                    : "")
                    .filter(warning -> !warning.isEmpty())
                    .toList();
        }
    }

    private static final String TITLE = "Your personal data";

    private AccessPackageFiles() {}

    /**
     * Writes both files, and enters them in the vault's register of copies.
     *
     * @param file where to write the PDF; the JSON goes beside it, under the same name
     */
    public static Written write(Vault vault, DisclosureReview review, Path file) {
        if (Files.isDirectory(file)) {
            throw VaultException.badInput("That is a folder. Give the name of a file to write.");
        }
        String stem = String.valueOf(file.getFileName()).replaceFirst("(?i)\\.(pdf|json)$", "");
        Path json = file.resolveSibling(stem + ".json");
        Path pdf = file.resolveSibling(stem + ".pdf");
        OutputFiles outputs = vault.outputs();
        outputs.check(json);
        outputs.check(pdf);
        Disclosures disclosures = vault.privacy().disclosures();
        AccessPackage access = disclosures.accessPackage(review);
        Disclosures.Export export = disclosures.record(
                Disclosures.Kind.ACCESS_PACKAGE, access.items().size());
        outputs.write(json, access.json());
        outputs.write(pdf, pdf(access)::writeTo);
        return new Written(export, access);
    }

    private static Pdf pdf(AccessPackage access) {
        String subtitle = Stream.of(
                        access.subject().names().stream()
                                .findFirst()
                                .map(name -> "For " + name)
                                .orElse(""),
                        access.reference().isEmpty() ? "" : "Request " + access.reference(),
                        "Made " + Pdf.words(access.madeAt()))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining(" · "));
        Pdf pdf = new Pdf(TITLE, subtitle, TITLE).paragraph(opening(access));
        pdf.heading("How it is used").facts(access.about());
        list(pdf, "Where it came from", access.sources(), "No source is on record.");
        list(pdf, "Who received it", access.recipients(), "We have no record that the memory gave it to any program.");
        pdf.heading("How long it is kept").bullets(access.retention());
        table(pdf, access, Part.OWN, "Your conversations and records");
        table(pdf, access, Part.SAID_BY_OTHERS, "What others said of you");
        table(pdf, access, Part.INFERRED, "What was inferred");
        withheld(pdf, access);
        return pdf;
    }

    private static String opening(AccessPackage access) {
        if (access.items().isEmpty()) {
            return access.withheld().isEmpty() && access.onlyInSources() == 0
                    ? "We found no personal data about you in our AI agents' memory."
                    : "We found nothing in our AI agents' memory that we can give you. The last section says why.";
        }
        return "Our AI agents' memory holds personal data about you. This is a copy of "
                + Texts.count(access.items().size(), "item", "items") + "."
                + (access.withheld().isEmpty()
                        ? ""
                        : " " + ThirdParties.WITHHELD + " marks what was left out, and the last section says why.");
    }

    private static void withheld(Pdf pdf, AccessPackage access) {
        if (access.withheld().isEmpty() && access.onlyInSources() == 0) {
            return;
        }
        pdf.heading("What was withheld")
                .table(
                        List.of("Why", "Whole items", "Parts of items"),
                        List.of(9, 2, 2),
                        access.withheld().stream()
                                .map(one -> List.<Object>of(one.reason(), one.whole(), one.inPart()))
                                .toList());
        if (access.unreviewed() > 0) {
            pdf.paragraph("For " + Texts.count(access.unreviewed(), "item", "items")
                    + " this was decided automatically and has not been reviewed: whatever may be a third party's was withheld."
                    + " You may ask us to review it.");
        }
        if (access.onlyInSources() > 0) {
            pdf.paragraph("The files and databases that the memory is made from may mention you in "
                    + Texts.count(access.onlyInSources(), "further place", "further places")
                    + ", such as logs and earlier drafts. Those are not copied here, and you may ask us for them.");
        }
    }

    private static void list(Pdf pdf, String heading, List<String> lines, String ifNone) {
        pdf.heading(heading).bullets(lines.isEmpty() ? List.of(ifNone) : lines);
    }

    private static void table(Pdf pdf, AccessPackage access, Part part, String heading) {
        List<List<Object>> rows = access.items().stream()
                .filter(item -> item.part() == part)
                .map(item -> List.<Object>of(item.time(), what(item), item.text()))
                .toList();
        if (!rows.isEmpty()) {
            pdf.heading(heading).table(List.of("When", "What", "Text"), List.of(7, 4, 16), rows);
        }
    }

    private static String what(Item item) {
        String what = item.part() != Part.OWN || !item.kind().equals("turn")
                ? item.kind().equals("turn") ? "message" : item.kind().replace('_', ' ')
                : switch (item.from()) {
                    case "user" -> "you said";
                    case "agent" -> "the agent said";
                    case "tool", "web", "document" -> "looked up";
                    default -> "message";
                };
        String status =
                switch (item.status()) {
                    case "active" -> "";
                    case "superseded" -> " (since replaced)";
                    default -> " (" + item.status() + ")";
                };
        return Character.toUpperCase(what.charAt(0)) + what.substring(1) + status;
    }
}
