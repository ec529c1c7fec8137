package dev.memwarden.engine.text;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Finds sentences in one pass. A line break always ends one; the stop of an abbreviation or an initial does not. */
public final class Sentences {
    private static final Set<String> ABBREVIATIONS =
            Set.of("mr", "mrs", "ms", "dr", "prof", "st", "mt", "jr", "sr", "vs", "e.g", "i.e", "approx", "cf");
    private static final int LONGEST_ABBREVIATION = 6;
    private static final String STOPS = ".!?…";
    private static final String STOPS_WITHOUT_SPACE = "。！？\n\r\u2028\u2029";
    private static final String CLOSERS = "\"')]”’»」";

    /** A sentence's place in UTF-16 units, with its closing punctuation and without the space around it. */
    record Span(int start, int end) {
        String of(String text) {
            return text.substring(start, end);
        }
    }

    private Sentences() {}

    /** The sentences in order. Together they hold every character but white space. */
    static List<Span> spans(String text) {
        List<Span> spans = new ArrayList<>();
        int start = 0;
        int at = 0;
        while (at < text.length()) {
            char c = text.charAt(at);
            int next = at + 1;
            boolean ends = STOPS_WITHOUT_SPACE.indexOf(c) >= 0;
            if (STOPS.indexOf(c) >= 0) {
                next = skip(text, next, STOPS + CLOSERS);
                boolean spaceFollows = next == text.length() || Character.isWhitespace(text.charAt(next));
                ends = spaceFollows && !(c == '.' && endsAbbreviation(text, at));
            }
            if (ends) {
                addTrimmed(text, start, next, spans);
                start = next;
            }
            at = next;
        }
        addTrimmed(text, start, text.length(), spans);
        return spans;
    }

    /** The sentences' texts. */
    public static List<String> split(String text) {
        return spans(text).stream().map(span -> span.of(text)).toList();
    }

    private static int skip(String text, int from, String characters) {
        int at = from;
        while (at < text.length() && characters.indexOf(text.charAt(at)) >= 0) {
            at++;
        }
        return at;
    }

    private static boolean endsAbbreviation(String text, int stop) {
        int start = stop;
        while (start > 0 && stop - start <= LONGEST_ABBREVIATION && isWordPart(text.charAt(start - 1))) {
            start--;
        }
        String word = text.substring(start, stop);
        boolean initial = word.length() == 1 && Character.isUpperCase(word.charAt(0)) && !word.equals("I");
        return initial || ABBREVIATIONS.contains(word.toLowerCase(Locale.ROOT));
    }

    private static boolean isWordPart(char c) {
        return c == '.' || Character.isLetterOrDigit(c);
    }

    private static void addTrimmed(String text, int from, int to, List<Span> spans) {
        int start = from;
        int end = to;
        while (start < end && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        while (end > start && Character.isWhitespace(text.charAt(end - 1))) {
            end--;
        }
        if (start < end) {
            spans.add(new Span(start, end));
        }
    }
}
