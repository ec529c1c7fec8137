package dev.memwarden.app.documents;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.privacy.rights.AccessPackage;
import dev.memwarden.engine.privacy.rights.Disclosures;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Writes the answer to a request for access, as PDF and as JSON. */
public final class AccessPackageFiles {
    private AccessPackageFiles() {}

    /**
     * Writes both files, and enters them in the vault's register of copies.
     *
     * @param reviewed the ids of matches outside the subject's account that may be disclosed
     * @param file where to write the PDF; the JSON goes beside it, under the same name
     */
    public static Disclosures.Export write(Vault vault, SearchResult found, Set<String> reviewed, Path file) {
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
        AccessPackage access = disclosures.accessPackage(found, reviewed);
        Disclosures.Export export = disclosures.record(
                Disclosures.Kind.ACCESS_PACKAGE, access.items().size());
        outputs.write(json, access.json());
        outputs.write(pdf, pdf(access)::writeTo);
        return export;
    }

    private static Pdf pdf(AccessPackage access) {
        List<AccessPackage.Item> items = access.items();
        long withheld = access.withheld();
        Pdf pdf = new Pdf("Your personal data", "Made " + Pdf.words(access.madeAt()), "Your personal data");
        pdf.paragraph(
                items.isEmpty() && withheld == 0
                        ? "We found no personal data about you in our AI agents' memory."
                        : "Our AI agents' memory holds personal data about you. This is a copy of "
                                + Texts.count(items.size(), "item", "items")
                                + ". Words in square brackets stand for other people's details and for passwords, which were left out.");
        if (withheld > 0) {
            pdf.paragraph("Not included, to protect the people whose conversations they are: "
                    + Texts.count(withheld, "item that mentions", "items that mention") + " you.");
        }
        pdf.heading("How it is used").facts(access.about());
        list(pdf, "Where it came from", access.sources(), "No source is on record.");
        list(pdf, "Who received it", access.recipients(), "No agent is on record as having been served it.");
        list(pdf, "How long it is kept", access.retention(), "No fixed period is set: it is kept until it is erased.");
        table(pdf, items, "What was said or stored", false);
        table(pdf, items, "What was inferred from it", true);
        return pdf;
    }

    private static void list(Pdf pdf, String heading, List<String> lines, String ifNone) {
        pdf.heading(heading).bullets(lines.isEmpty() ? List.of(ifNone) : lines);
    }

    private static void table(Pdf pdf, List<AccessPackage.Item> items, String heading, boolean derived) {
        List<List<Object>> rows = items.stream()
                .filter(item -> item.derived() == derived)
                .map(item -> List.<Object>of(item.time(), derived ? item.kind() : item.from(), item.text()))
                .toList();
        if (!rows.isEmpty()) {
            pdf.heading(heading).table(List.of("When", derived ? "Kind" : "From", "Text"), List.of(3, 2, 8), rows);
        }
    }
}
