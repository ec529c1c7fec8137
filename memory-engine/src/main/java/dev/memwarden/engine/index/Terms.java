package dev.memwarden.engine.index;

import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Texts;
import java.lang.Character.UnicodeScript;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * The keyword tokenizer. Words are folded and stemmed, and end where the script changes. Scripts that are written
 * without spaces give single characters and pairs. An identifier or an address gives its parts and its whole. A term
 * holds no ASCII but lower-case letters and digits, so none can be FTS5 syntax.
 */
public final class Terms {
    /** Raise it with any change to the terms that a text gives: vaults then rebuild their keywords. */
    static final int VERSION = 1;

    private static final int MAX_LENGTH = 80;
    private static final String JOINERS = "._-@+";
    private static final char JOINT = '·';
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR);

    /** How a term stands in its text. */
    enum Shape {
        WORD,
        /** A piece of a word such as getUserName. */
        PART,
        /** Words joined by punctuation. */
        COMPOUND,
        ADDRESS
    }

    /** A term, with the folded word that it is the stem of. */
    public record Term(String text, String word, Shape shape) {}

    private enum Sort {
        LETTER,
        UNSPACED,
        SILENT,
        GAP
    }

    private final String text;
    private final Consumer<Term> sink;
    private int at;

    private Terms(String text, Consumer<Term> sink) {
        this.text = text;
        this.sink = sink;
    }

    public static void each(String text, Consumer<Term> sink) {
        new Terms(text, sink).read();
    }

    public static List<Term> of(String text) {
        List<Term> terms = new ArrayList<>();
        each(text, terms::add);
        return terms;
    }

    public static Set<String> distinct(String text) {
        Set<String> terms = new LinkedHashSet<>();
        each(text, term -> terms.add(term.text()));
        return terms;
    }

    private void read() {
        while (at < text.length()) {
            switch (sortAt(at)) {
                case LETTER -> readCompound();
                case UNSPACED -> readUnspaced();
                default -> advance();
            }
        }
    }

    private void readCompound() {
        StringBuilder whole = new StringBuilder(readWord());
        Shape shape = Shape.WORD;
        while (at + 1 < text.length() && JOINERS.indexOf(text.charAt(at)) >= 0 && sortAt(at + 1) == Sort.LETTER) {
            shape = text.charAt(at++) == '@' || shape == Shape.ADDRESS ? Shape.ADDRESS : Shape.COMPOUND;
            whole.append(JOINT).append(readWord());
        }
        if (shape != Shape.WORD) {
            emit(whole.toString(), shape);
        }
    }

    private String readWord() {
        int start = at;
        int partStart = at;
        int previous = 0;
        while (at < text.length() && (sortAt(at) == Sort.LETTER || sortAt(at) == Sort.SILENT)) {
            int c = text.codePointAt(at);
            if (Character.isUpperCase(c) && Character.isLowerCase(previous)) {
                emit(fold(partStart, at), Shape.PART);
                partStart = at;
            }
            previous = c;
            advance();
        }
        if (partStart > start) {
            emit(fold(partStart, at), Shape.PART);
        }
        String word = fold(start, at);
        emit(word, Shape.WORD);
        return word;
    }

    private void readUnspaced() {
        String previous = "";
        while (at < text.length() && (sortAt(at) == Sort.UNSPACED || sortAt(at) == Sort.SILENT)) {
            int start = at;
            advance();
            String character = fold(start, at);
            if (!character.isEmpty()) {
                emit(character, Shape.WORD);
                emit(previous.isEmpty() ? "" : previous + character, Shape.WORD);
                previous = character;
            }
        }
    }

    private void emit(String folded, Shape shape) {
        if (!folded.isEmpty()) {
            String word = Texts.head(folded, MAX_LENGTH);
            sink.accept(new Term(Stemmer.stem(word), word, shape));
        }
    }

    private String fold(int start, int end) {
        String word = text.substring(start, end);
        // A few letters fold to text with blanks or punctuation in it.
        return Folding.isAscii(word) ? Folding.fold(word) : lettersOf(Folding.fold(word));
    }

    private static String lettersOf(String folded) {
        StringBuilder letters = new StringBuilder();
        folded.codePoints().filter(c -> sortOf(c) != Sort.GAP).forEach(letters::appendCodePoint);
        return letters.toString();
    }

    private void advance() {
        at += Character.charCount(text.codePointAt(at));
    }

    private Sort sortAt(int index) {
        return sortOf(text.codePointAt(index));
    }

    private static Sort sortOf(int c) {
        if (Character.isLetterOrDigit(c)) {
            boolean kanaMark = c == 'ー' || c == 'ｰ' || c == 'ﾞ' || c == 'ﾟ';
            return c >= 0x0E00 && (kanaMark || UNSPACED.contains(UnicodeScript.of(c))) ? Sort.UNSPACED : Sort.LETTER;
        }
        return switch (Character.getType(c)) {
            case Character.NON_SPACING_MARK, Character.COMBINING_SPACING_MARK, Character.FORMAT -> Sort.SILENT;
            default -> Sort.GAP;
        };
    }
}
