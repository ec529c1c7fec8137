package dev.memwarden.readers.transcript;

import dev.memwarden.engine.personal.subject.Mention;
import java.util.regex.Pattern;

/** What stands where something was erased. A transcript's lines keep their length, so little room gets a short mark. */
final class Marks {
    static final String LONG = Mention.REDACTED;
    static final String SHORT = "*";

    /** A tool's arguments have to stay an object. */
    static final String ARGUMENTS = "{\"*\":0}";

    private static final Pattern ONLY_MARKS = Pattern.compile("\\s*+(?:(?:\\[erased]|(?<!\\*)\\*)\\s*+)++");

    private Marks() {}

    static boolean isErased(String text) {
        return text.equals(ARGUMENTS) || ONLY_MARKS.matcher(text).matches();
    }
}
