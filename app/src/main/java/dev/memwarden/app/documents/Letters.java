package dev.memwarden.app.documents;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.privacy.requests.Requests;
import dev.memwarden.engine.text.BundledText;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.readers.input.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Letters and the Article 30 record, from templates. They are drafts for an officer to read, and are not kept. */
public final class Letters {
    private static final Pattern FIELD = Pattern.compile("\\{([a-z_]+)}");

    /** A document with a template of its own. */
    public enum Kind {
        ACKNOWLEDGEMENT,
        REPLY,
        EXTENSION,
        REFUSAL,
        /** Tells those who received the data of its correction, erasure or restriction (GDPR Article 19). */
        NOTICE,
        /** The record of processing activities (GDPR Article 30), which needs no request. */
        RECORD
    }

    private final Vault vault;

    public Letters(Vault vault) {
        this.vault = vault;
    }

    /** The built-in template, whose first line is the title and whose fields stand in braces. */
    public static String template(Kind kind) {
        return BundledText.read(Letters.class, Texts.word(kind) + ".txt");
    }

    /** An officer's own template, from a text file in any encoding. */
    public static String readTemplate(Path file) {
        return Input.of(file).wholeText();
    }

    /**
     * Fills in a template about a request.
     *
     * @param person the person's name; blank for the one in the request, which an erasure removes
     */
    public String letter(String template, String request, String person) {
        Requests.Standing standing = vault.privacy().requests().get(request);
        return fill(template, new LetterFields(vault).about(standing, person));
    }

    /** Fills in a template about the vault as a whole. */
    public String record(String template, Progress progress) {

        return fill(template, new LetterFields(vault).aboutVault(progress));
    }

    /** Saves a filled-in template: as a PDF if the name ends so, and otherwise as text. */
    public void write(String text, Path file) {
        if (!file.toString().toLowerCase(Locale.ROOT).endsWith(".pdf")) {
            vault.outputs().write(file, text);
            return;
        }
        List<String> paragraphs = List.of(text.strip().split("\\R\\R+"));
        Pdf pdf = new Pdf(paragraphs.get(0), "", paragraphs.get(0));
        paragraphs.stream().skip(1).forEach(pdf::paragraph);
        vault.outputs().write(file, pdf::writeTo);
    }

    private static String fill(String template, Map<String, Supplier<String>> fields) {
        return FIELD.matcher(template).replaceAll(field -> {
            Supplier<String> value = fields.get(field.group(1));
            if (value == null) {
                throw VaultException.badInput("The template has a field " + field.group() + ". Its fields can be: "
                        + String.join(", ", fields.keySet()) + ".");
            }
            return Matcher.quoteReplacement(value.get());
        });
    }
}
