package dev.memwarden.engine.personal.pii;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the value that follows a label, and tells a secret from what only stands for one. */
final class SecretValues {
    /** A value, without its quotes. */
    record Value(String text, int start, int end, boolean quoted) {
        void addTo(Spans spans) {
            spans.add(start, end, PiiType.CREDENTIAL);
        }
    }

    private static final int LONGEST = 4096;

    /** A tool call is JSON, in which quotes are escaped and a backslash ends a line. */
    private static final Pattern QUOTED =
            Pattern.compile("\\\\?(?:\"([^\\r\\n\"\\\\]{0,%1$d}+)|'([^\\r\\n'\\\\]{0,%1$d}+)".formatted(LONGEST)
                    + "|`([^\\r\\n`\\\\]{0,%1$d}+)|[“„‘«]([^\\r\\n”“’»]{0,%1$d}+))".formatted(LONGEST));

    private static final Pattern BARE = Pattern.compile(
            "(?:[^\\s\"'`,;&\\\\。，]|&(?!&|\\w{1,30}=)|,(?=[^\\s\"'=,]{1,40}+(?![=,]))){1," + LONGEST + "}+");

    private static final Pattern PLACEHOLDER = Pattern.compile(
            "\\$[{(].*|\\$\\d|\\$(?:env:|this->|\\w+(?:->|\\[)).*"
                    + "|\\$(?:[A-Z_][A-Z_\\d]*|[a-z_]+\\d?|[A-Za-z][A-Za-z_]*)(?:/.*|\\.[a-z_.]+)?"
                    + "|<[\\w ./|-]*>?|\\{\\{.*|#?\\{[\\w.\\[\\]()'\"!:]*}?|\\[[\\w -]*]?|%(?:\\w+%|\\(\\w+\\))?[sv]?|[:@][a-z_]+|![A-Za-z]+"
                    + "|[*•.…?_xX-]+|(?:~|\\.{1,2})/.*|/[a-z]+(?:/[\\w.@-]*)*|[A-Z]:[/\\\\]?|https?://.*"
                    + "|(?i:your[ _-].*|.*[_-]here|null|nil|none|undefined|true|false|yes|no|str(?:ing)?|redacted|placeholder)");

    /** Words of letters, each with at most a short number after it, as programmers join them. */
    private static final Pattern NAME = Pattern.compile(
            "[_&*]{0,2}+(?:(?:[A-Z]?[a-z]{2,}+|[A-Z]{2,}+(?![a-z])|[a-z](?=[._]))(?:\\d{1,3}+(?=[._A-Z]))?(?:\\??\\.|_{1,2}|->|::)?+){1,12}+");

    private SecretValues() {}

    static Optional<Value> at(String text, int position) {
        Matcher quoted = QUOTED.matcher(text).region(position, text.length());
        if (quoted.lookingAt()) {
            int group = 1;
            while (quoted.group(group) == null) {
                group++;
            }
            return Optional.of(new Value(quoted.group(group), quoted.start(group), quoted.end(group), true));
        }
        Matcher bare = BARE.matcher(text).region(position, text.length());
        if (!bare.lookingAt()) {
            return Optional.empty();
        }
        int end = bare.end();
        while (end > position && isPunctuation(bare.group(), text.charAt(end - 1))) {
            end--;
        }
        return Optional.of(new Value(text.substring(position, end), position, end, false));
    }

    /** A variable, a template's blank, a path or a mask. */
    static boolean isPlaceholder(String value) {
        return value.length() <= 200 && PLACEHOLDER.matcher(value).matches();
    }

    /** Whether it could be the name of a variable or a field. A plain word is one too. */
    static boolean isName(String value) {
        return NAME.matcher(value).matches();
    }

    /** Whether it has what people add to a word to make a password of it. */
    static boolean looksRandom(String value) {
        return value.chars().anyMatch(Character::isDigit)
                || value.chars().skip(1).filter(Character::isUpperCase).count() >= 3
                || value.chars()
                        .limit(Math.max(0, value.length() - 1L))
                        .anyMatch(unit -> "!@#$%^&*+".indexOf(unit) >= 0)
                || value.chars().filter(unit -> unit == '-').count() == 3;
    }

    /** Whether it looks made by a machine: letters with digits among them, or with no order to their case. */
    static boolean isGenerated(String value) {
        return value.length() >= 8
                && value.indexOf(' ') < 0
                && value.chars().anyMatch(Character::isLetter)
                && looksRandom(value)
                && !isName(value)
                && !isPlaceholder(value);
    }

    private static boolean isPunctuation(String value, char last) {
        int closer = ")]}".indexOf(last);
        return last == '.' || last == ':' || (closer >= 0 && value.indexOf("([{".charAt(closer)) < 0);
    }
}
