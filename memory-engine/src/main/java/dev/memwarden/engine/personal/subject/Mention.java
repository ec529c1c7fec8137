package dev.memwarden.engine.personal.subject;

import java.util.Comparator;
import java.util.List;

/** A place in a text that may refer to the subject, in UTF-16 units of the text as stored, end exclusive. */
public record Mention(int start, int end, Clue clue) {
    /** What stands in for text that was cut out. */
    public static final String REDACTED = "[erased]";

    /** The text with these mentions, which may overlap, cut out. */
    public static String redact(String text, List<Mention> mentions) {
        StringBuilder redacted = new StringBuilder();
        int at = 0;
        for (Mention mention : mentions.stream()
                .sorted(Comparator.comparingInt(Mention::start))
                .toList()) {
            if (mention.start >= at) {
                redacted.append(text, at, mention.start).append(REDACTED);
            }
            at = Math.max(at, mention.end);
        }
        return redacted.append(text, at, text.length()).toString();
    }
}
