package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Puts numbers and handles into one form, whatever their hyphens, dots and spaces. Stored hashes depend on it. */
final class Codes {
    private static final Pattern GROUP = Pattern.compile("[a-z0-9]++");
    private static final Pattern HANDLE = Pattern.compile("(?<![a-z0-9._])@[a-z]++(?:[._-][a-z]++){0,4}+(?![a-z0-9])");
    private static final String JOINERS = "-./_";
    static final int SHORTEST = 2;
    static final int LONGEST = 128;
    private static final int LONGEST_PREFIX = 4;
    private static final int MOST_GROUPS = 9;

    /** A code in a folded text. */
    record Candidate(int start, int end, String form) {}

    private Codes() {}

    static String of(String value) {
        return Folded.of(value).text().replaceAll("[^a-z0-9]", "");
    }

    /** A handle without a digit could be a word, so it counts only with its at sign. */
    static String ofUnique(String value) {
        String code = of(value);
        return hasDigit(code) ? code : "@" + code;
    }

    static boolean hasDigit(String text) {
        return hasDigit(text, 0, text.length());
    }

    static List<Candidate> in(Folded folded) {
        String text = folded.text();
        List<Candidate> candidates = new ArrayList<>();
        if (text.indexOf('@') >= 0) {
            HANDLE.matcher(text)
                    .results()
                    .forEach(handle ->
                            candidates.add(new Candidate(handle.start(), handle.end(), "@" + of(handle.group()))));
        }
        if (!hasDigit(text)) {
            return candidates;
        }
        for (Matcher first = GROUP.matcher(text); first.find(); ) {
            int start = first.start();
            if (!(isJoiner(folded.at(start - 1)) && isDigit(folded.at(start - 2)) && isDigit(folded.at(start)))) {
                addFrom(folded, start, candidates);
            }
        }
        return candidates;
    }

    private static void addFrom(Folded folded, int start, List<Candidate> candidates) {
        String text = folded.text();
        StringBuilder form = new StringBuilder();
        int from = start;
        for (int groups = 0; groups < MOST_GROUPS; groups++) {
            int end = endOfGroup(folded, from);
            if (form.length() + end - from > LONGEST) {
                return;
            }
            form.append(text, from, end);
            boolean goesOn = isJoiner(folded.at(end)) && isDigit(folded.at(end + 1));
            if (!goesOn && form.length() >= SHORTEST && hasDigit(text, start, end)) {
                candidates.add(new Candidate(start, end, form.toString()));
            }
            int nextEnd = endOfGroup(folded, end + 1);
            boolean spaced = folded.at(end) == ' '
                    && mayStandApart(folded, from, end)
                    && mayStandApart(folded, end + 1, nextEnd);
            if (nextEnd == end + 1 || !(spaced || isJoiner(folded.at(end)))) {
                return;
            }
            from = end + 1;
        }
    }

    /** The groups of "EMP 204 177" and "QQ 12 34 56 C", but not the words around a number. */
    private static boolean mayStandApart(Folded folded, int start, int end) {
        return end > start
                && (hasDigit(folded.text(), start, end)
                        || end - start == 3
                        || (end - start <= LONGEST_PREFIX && Character.isUpperCase(folded.writtenAt(end - 1))));
    }

    private static int endOfGroup(Folded folded, int start) {
        int end = start;
        while (isDigit(folded.at(end)) || (folded.at(end) >= 'a' && folded.at(end) <= 'z')) {
            end++;
        }
        return end;
    }

    private static boolean hasDigit(String text, int start, int end) {
        for (int at = start; at < end; at++) {
            if (isDigit(text.charAt(at))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isJoiner(char unit) {
        return JOINERS.indexOf(unit) >= 0;
    }

    private static boolean isDigit(char unit) {
        return unit >= '0' && unit <= '9';
    }
}
