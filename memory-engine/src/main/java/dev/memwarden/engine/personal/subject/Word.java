package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.List;

/**
 * A run of letters in a {@link Folded} text. In scripts without spaces, each character is a word.
 *
 * @param plain its folded letters
 * @param spelledOut the same with ü as ue and the like
 * @param romanised whether it was written in Cyrillic or Greek
 */
record Word(int start, int end, String plain, String spelledOut, boolean capitalised, boolean romanised) {
    static List<Word> split(Folded folded) {
        String text = folded.text();
        List<Word> words = new ArrayList<>();
        for (int start = 0; start < text.length(); ) {
            int end = endOfWord(folded, start);
            if (end > start) {
                words.add(of(folded, start, end));
            }
            start = Math.max(end, start + 1);
        }
        return words;
    }

    boolean unspaced() {
        return LetterFolding.isUnspaced(plain.codePointAt(0));
    }

    /** Whether both are the same word, allowing for the ways in which a name is put into Latin letters. */
    boolean same(Word other) {
        if (plain.equals(other.plain) || spelledOut.equals(other.spelledOut)) {
            return true;
        }
        return romanised != other.romanised
                && plain.length() > 2
                && Spellings.mayStartAlike(plain, other.plain)
                && Spellings.skeleton(plain).equals(Spellings.skeleton(other.plain));
    }

    private static Word of(Folded folded, int start, int end) {
        String plain = folded.text().substring(start, end);
        char first = folded.writtenAt(start);
        boolean capitalised = Character.isUpperCase(first);
        if (folded.isPlain()) {
            return new Word(start, end, plain, plain, capitalised, false);
        }
        String written = folded.written(start, end);
        boolean simple = written.equalsIgnoreCase(plain) || written.isEmpty();
        return new Word(
                start,
                end,
                plain,
                simple ? plain : LetterFolding.spellOut(written),
                capitalised,
                LetterFolding.isRomanised(first));
    }

    private static int endOfWord(Folded folded, int start) {
        String text = folded.text();
        int end = start;
        while (end < text.length()) {
            int point = text.codePointAt(end);
            if (LetterFolding.isUnspaced(point)) {
                return end == start ? end + Character.charCount(point) : end;
            }
            if (!(Character.isLetter(point) || LetterFolding.isVowelSign(point))
                    || (end > start + 2 && startsCamelHump(folded, end))) {
                break;
            }
            end += Character.charCount(point);
        }
        return end;
    }

    /** Parts AnnaBerg but, since it is asked only from the fourth letter on, not McCray or DeLuca. */
    private static boolean startsCamelHump(Folded folded, int index) {
        return Character.isUpperCase(folded.writtenAt(index)) && Character.isLowerCase(folded.writtenAt(index - 1));
    }
}
