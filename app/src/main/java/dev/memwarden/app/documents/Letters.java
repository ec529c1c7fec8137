package dev.memwarden.app.documents;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.privacy.requests.LetterKind;
import java.nio.file.Path;

/** English letters from the built-in templates. */
public final class Letters {
    /** A document with a template of its own. */
    public enum Kind {
        RECORD
    }

    private final dev.memwarden.app.documents.letters.Letters letters;

    public Letters(Vault vault) {
        letters = new dev.memwarden.app.documents.letters.Letters(vault);
    }

    public static String template(Kind kind) {
        return dev.memwarden.app.documents.letters.Letters.builtIn(LetterKind.valueOf(kind.name()), "en");
    }

    public String letter(String template, String request, String person) {
        return letters.letter(LetterKind.REPLY, request, "en", template, person).text();
    }

    public String record(String template, Progress progress) {
        return letters.record(LetterKind.RECORD, "en", template, progress).text();
    }

    public void write(String text, Path file) {
        letters.write(text, "en", file);
    }
}
