package dev.memwarden.engine.personal.pii;

import java.util.regex.Pattern;

/** Finds a date straight after a word for birth. The model finds those that are worded more freely. */
final class BirthDates {
    private static final String CUES = "born|date[ _]of[ _]birth|birth[ _]?(?:date|day)|d\\.?o\\.?b|geboren|geb"
            + "|geburts(?:datum|tag)|née?|date de naissance|naci(?:ó|d[oa])|nací|fecha de nacimiento"
            + "|urodz(?:on[ya]|ił[ea]?m? się)|data urodzenia|geboortedatum";
    private static final String DATE = "\\d{1,4}[./-]\\d\\d?[./-]\\d{1,4}"
            + "|\\d\\d?(?:\\.|st|nd|rd|th|er)? (?:of |de )?\\p{L}{3,12}+\\.?,? (?:de )?\\d{4}"
            + "|\\p{L}{3,9}+\\.? \\d\\d?(?:st|nd|rd|th)?,? \\d{4}";
    private static final Pattern LABELLED = Pattern.compile("(?iu)(?<!\\p{L})(?:" + CUES
            + ")(?:(?: [\\p{L}'’]{1,20}+){1,3} ?:)?(?: (?:is|on|the|am|le|el|op)|[ :.=\"']){1,6}(" + DATE + ")(?!\\d)");

    private BirthDates() {}

    static void find(Spans spans) {
        spans.addAll(LABELLED, PiiType.DATE_OF_BIRTH);
    }
}
