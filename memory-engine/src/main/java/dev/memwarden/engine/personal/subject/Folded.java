package dev.memwarden.engine.personal.subject;

import java.text.Normalizer;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A text decoded and folded for comparison, which remembers where each character came from. */
final class Folded {
    private final Unescaped decoded;
    private final String text;
    private final int @Nullable [] places;

    private Folded(Unescaped decoded, String text, int @Nullable [] places) {
        this.decoded = decoded;
        this.text = text;
        this.places = places;
    }

    static Folded of(String original) {
        Unescaped decoded = Unescaped.of(original);
        String source = decoded.text();
        if (isAscii(source)) {
            return new Folded(decoded, source.toLowerCase(Locale.ROOT), null);
        }
        StringBuilder text = new StringBuilder(source.length());
        int[] places = new int[source.length() + 1];
        for (int at = 0; at < source.length(); ) {
            int point = source.codePointAt(at);
            int next = at + Character.charCount(point);
            String folded = LetterFolding.fold(point);
            if (point >= 0x1100 && point <= 0x1112) {
                next = endOfSyllable(source, next);
                folded = Normalizer.normalize(source.substring(at, next), Normalizer.Form.NFC);
            }
            int end = text.length() + folded.length();
            if (end >= places.length) {
                places = Arrays.copyOf(places, 2 * end);
            }
            Arrays.fill(places, text.length(), end, at);
            text.append(folded);
            at = next;
        }
        places[text.length()] = source.length();
        return new Folded(decoded, text.toString(), places);
    }

    String text() {
        return text;
    }

    /** That part before folding, with its capitals and accents. */
    String written(int start, int end) {
        return decoded.text().substring(place(start), place(end));
    }

    /** The character from which the one at this index was folded. */
    char writtenAt(int index) {
        return decoded.text().charAt(place(index));
    }

    /** The character at the index, or a line break outside the text. */
    char at(int index) {
        return index < 0 || index >= text.length() ? '\n' : text.charAt(index);
    }

    boolean hasRomanised() {
        return !isPlain() && decoded.text().chars().anyMatch(LetterFolding::isRomanised);
    }

    boolean isPlain() {
        return places == null;
    }

    Mention mention(int start, int end, Clue clue) {
        return new Mention(decoded.origin(place(start)), decoded.origin(place(end)), clue);
    }

    private int place(int index) {
        return places == null ? index : places[index];
    }

    /** Korean in decomposed form spells a syllable as a consonant, a vowel and perhaps a final consonant. */
    private static int endOfSyllable(String source, int afterConsonant) {
        int end = afterConsonant;
        while (end < source.length() && source.charAt(end) >= 0x1161 && source.charAt(end) <= 0x11C2) {
            end++;
        }
        return end;
    }

    private static boolean isAscii(String text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) > 127) {
                return false;
            }
        }
        return true;
    }
}
