package dev.memwarden.app.documents.pdf;

import com.lowagie.text.Chunk;
import com.lowagie.text.Font;
import com.lowagie.text.Phrase;
import com.lowagie.text.pdf.BaseFont;
import dev.memwarden.engine.text.Texts;
import java.awt.Color;
import java.text.Normalizer;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Sets each character in a font that has it. One that is hidden, or in no font, becomes {@code [U+202E]}. */
final class Typeface {
    private static final Pattern KANA = Pattern.compile("[\\p{IsHiragana}\\p{IsKatakana}]");
    private static final Pattern ARABIC = Pattern.compile("\\p{IsArabic}");

    /** Bengali and Tamil vowel signs that stand on both sides of their consonant. */
    private static final Pattern TWO_PART_VOWEL = Pattern.compile("[\\u09CB\\u09CC\\u0BCA-\\u0BCC]");

    /** An Indic consonant, and a vowel sign that is typed after it and written before it. */
    private static final Pattern LEFT_VOWEL = Pattern.compile(
            "(\\p{Lo}[\\u093C\\u09BC\\u0A3C\\u0ABC]?)([\\u093F\\u09BF\\u09C7\\u09C8\\u0A3F\\u0ABF\\u0BC6-\\u0BC8])");

    /** Ordinary spelling that would be shown as hidden: Persian's half space, and the choice of an ideograph's variant. */
    private static final Pattern HALF_SPACE = Pattern.compile("(?<=\\p{IsArabic})\\u200C(?=\\p{IsArabic})");

    private static final Pattern VARIANT = Pattern.compile("(\\p{IsHan})[\\x{E0100}-\\x{E011F}]");

    /** Where a right-to-left name ends. Without a mark there, a number that follows would jump in front of it. */
    private static final Pattern END_OF_NAME =
            Pattern.compile("(?<=[\\p{IsArabic}\\p{IsHebrew}])(?=[,;:.]? [(\\d]|[,;:.] ?\\d)");

    private static final char LEFT_TO_RIGHT_MARK = 0x200E;

    private final Fonts fonts = new Fonts();
    private boolean escaped;
    private boolean arabic;

    /** Whether any character has been in no font. */
    boolean hasEscaped() {
        return escaped;
    }

    boolean hasSetArabic() {
        return arabic;
    }

    Phrase phrase(String text, boolean rightToLeft, float size, int weight, Color colour) {
        String spelled =
                VARIANT.matcher(HALF_SPACE.matcher(text).replaceAll("\u200A")).replaceAll("$1");
        String shown = inWrittenOrder(Texts.visible(Normalizer.normalize(spelled, Normalizer.Form.NFC))
                .replace('\t', ' '));
        shown = rightToLeft ? shown : END_OF_NAME.matcher(shown).replaceAll(String.valueOf(LEFT_TO_RIGHT_MARK));
        boolean japanese = KANA.matcher(shown).find();
        arabic |= ARABIC.matcher(shown).find();
        Phrase phrase = new Phrase();
        StringBuilder run = new StringBuilder();
        BaseFont current = Fonts.MAIN;
        for (int point : shown.codePoints().toArray()) {
            Optional<BaseFont> found = fonts.having(point, current, japanese);
            if (!found.orElse(Fonts.MAIN).equals(current)) {
                phrase.add(new Chunk(run.toString(), new Font(current, size, weight, colour)));
                run.setLength(0);
                current = found.orElse(Fonts.MAIN);
            }
            if (found.isPresent()) {
                run.appendCodePoint(point);
            } else {
                escaped = true;
                run.append(String.format(Locale.ROOT, "[U+%04X]", point));
            }
        }
        phrase.add(new Chunk(run.toString(), new Font(current, size, weight, colour)));
        return phrase;
    }

    /** OpenPDF shapes only Arabic. With its vowels in place, Indic text reads rightly, though clusters are not joined. */
    private static String inWrittenOrder(String text) {
        String parted = TWO_PART_VOWEL
                .matcher(text)
                .replaceAll(sign -> Normalizer.normalize(sign.group(), Normalizer.Form.NFD));
        return LEFT_VOWEL.matcher(parted).replaceAll("$2$1");
    }
}
