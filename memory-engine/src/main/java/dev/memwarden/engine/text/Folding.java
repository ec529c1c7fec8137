package dev.memwarden.engine.text;

import java.text.Normalizer;
import java.util.Locale;

/** Makes texts compare equal across case, accents, width and ligatures: Straße, STRASSE; Łódź, lodz. */
public final class Folding {
    private Folding() {}

    /** The folded text, which may differ in length. Invisible characters are dropped. Linear, and fast for ASCII. */
    public static String fold(String text) {
        if (isAscii(text)) {
            return text.toLowerCase(Locale.ROOT);
        }
        StringBuilder folded = new StringBuilder(text.length());
        text.codePoints().forEach(c -> fold(c, folded));
        return folded.toString();
    }

    /**
     * Appends one character's folded form, of any length including none. A text folds character by character, so a
     * caller can keep track of offsets.
     */
    public static void fold(int codePoint, StringBuilder out) {
        if (codePoint < 0x80) {
            out.append((char) Character.toLowerCase(codePoint));
        } else if (isWhole(codePoint)) {
            out.append((char) codePoint);
        } else {
            Normalizer.normalize(Character.toString(codePoint), Normalizer.Form.NFKD)
                    .codePoints()
                    .filter(c -> !isIgnored(c))
                    .forEach(c -> appendLetter(Character.toLowerCase(Character.toUpperCase(c)), out));
        }
    }

    public static boolean isAscii(CharSequence text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) >= 0x80) {
                return false;
            }
        }
        return true;
    }

    /** Ideographs have nothing to fold, and Hangul syllables should not fall apart into letters. */
    private static boolean isWhole(int c) {
        return (c >= 0x4E00 && c <= 0x9FFF) || (c >= 0xAC00 && c <= 0xD7A3);
    }

    private static boolean isIgnored(int c) {
        int type = Character.getType(c);
        // From Devanagari to Myanmar, marks are vowels and not accents.
        boolean vowelSign = c >= 0x0900 && c <= 0x109F;
        return type == Character.FORMAT || (type == Character.NON_SPACING_MARK && !vowelSign);
    }

    /** Letters that Unicode does not decompose. */
    private static void appendLetter(int c, StringBuilder out) {
        switch (c) {
            case 'ß' -> out.append("ss");
            case 'æ' -> out.append("ae");
            case 'œ' -> out.append("oe");
            case 'þ' -> out.append("th");
            case 'ł' -> out.append('l');
            case 'ø' -> out.append('o');
            case 'đ', 'ð' -> out.append('d');
            case 'ħ' -> out.append('h');
            case 'ŧ' -> out.append('t');
            case '’', '‘', 'ʼ' -> out.append('\'');
            default -> out.appendCodePoint(c);
        }
    }
}
