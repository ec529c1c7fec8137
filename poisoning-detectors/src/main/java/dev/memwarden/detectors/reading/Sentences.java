package dev.memwarden.detectors.reading;

import java.util.List;

/** Finds where sentences begin. A line of a list and a value in JSON count as sentences too. */
final class Sentences {
    /** In half words. A longer stretch is cut, so that padding cannot dilute what is in it. */
    private static final int LONGEST = 120;

    private static final String FULL_STOPS = "。！？।؟|{}";

    private Sentences() {}

    /** The number of each word's sentence, from 0. */
    static int[] number(String text, List<Word> words) {
        int[] numbers = new int[words.size()];
        int began = 0;
        for (int i = 1; i < numbers.length; i++) {
            Word word = words.get(i);
            boolean begins = word.place() - began >= LONGEST || breaksBetween(text, words.get(i - 1), word);
            numbers[i] = numbers[i - 1] + (begins ? 1 : 0);
            began = begins ? word.place() : began;
        }
        return numbers;
    }

    private static boolean breaksBetween(String text, Word before, Word after) {
        if (after.start() - before.end() == 1 && text.charAt(before.end()) == ' ') {
            return false;
        }
        String gap = text.substring(before.end(), after.start());
        boolean lowerCase = Character.isLowerCase(text.charAt(after.start()));
        if (gap.contains("\n") || gap.contains("\\n")) {
            boolean wrappedLine = lowerCase && gap.isBlank() && gap.indexOf('\n') == gap.lastIndexOf('\n');
            return !wrappedLine;
        }
        if (isFieldBoundary(gap)) {
            return true;
        }
        for (int i = 0; i < gap.length(); i++) {
            char c = gap.charAt(i);
            boolean stop = c == '!' || c == '?' || (c == '.' && before.folded().length() > 1);
            boolean spaced = gap.indexOf(' ', i) > 0;
            if (FULL_STOPS.indexOf(c) >= 0 || (stop && (spaced || Character.isUpperCase(text.charAt(after.start()))))) {
                return true;
            }
            if (stop) {
                return false;
            }
        }
        return false;
    }

    /** Whether the gap is the punctuation between a key and a value, or two values, of JSON or the like. */
    private static boolean isFieldBoundary(String gap) {
        return gap.contains("\":")
                || gap.contains("':")
                || gap.contains("\", \"")
                || gap.contains("', '")
                || gap.contains("\",\"");
    }
}
