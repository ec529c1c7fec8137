package dev.memwarden.app.documents.pdf;

import com.lowagie.text.Chunk;
import com.lowagie.text.Font;
import com.lowagie.text.Phrase;
import com.lowagie.text.pdf.BaseFont;
import dev.memwarden.engine.text.Texts;
import java.awt.Color;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Stream;

/** Sets each character in the first font that has it. One that is hidden, or in no font, becomes {@code [U+202E]}. */
final class Typeface {
    private static final BaseFont MAIN = embedded("/font-fallback/LiberationSans-Regular.ttf");

    /** Loaded only when the main font lacks a character. */
    private static final class Fallbacks {
        static final BaseFont ARABIC_AND_MORE = embedded("/net/sf/jasperreports/fonts/dejavu/DejaVuSans.ttf");

        /** The PDF standard's own Japanese, Chinese and Korean fonts, which the viewer supplies. */
        static final List<BaseFont> CJK = List.of(
                standard("HeiseiKakuGo-W5", "UniJIS-UCS2-H"),
                standard("STSong-Light", "UniGB-UCS2-H"),
                standard("MSung-Light", "UniCNS-UCS2-H"),
                standard("HYGoThic-Medium", "UniKS-UCS2-H"));
    }

    private boolean escaped;

    /** Whether any character has been in no font. */
    boolean hasEscaped() {
        return escaped;
    }

    Phrase phrase(String text, float size, int weight, Color colour) {
        String shown =
                Texts.visible(Normalizer.normalize(text, Normalizer.Form.NFC)).replace('\t', ' ');
        List<BaseFont> fonts = fontsFor(shown);
        Phrase phrase = new Phrase();
        StringBuilder run = new StringBuilder();
        BaseFont current = MAIN;
        for (int point : shown.codePoints().toArray()) {
            BaseFont found =
                    fonts.stream().filter(font -> has(font, point)).findFirst().orElse(MAIN);
            if (!found.equals(current)) {
                phrase.add(new Chunk(run.toString(), new Font(current, size, weight, colour)));
                run.setLength(0);
                current = found;
            }
            if (has(found, point)) {
                run.appendCodePoint(point);
            } else {
                escaped = true;
                run.append(String.format(Locale.ROOT, "[U+%04X]", point));
            }
        }
        phrase.add(new Chunk(run.toString(), new Font(current, size, weight, colour)));
        return phrase;
    }

    /** The CJK font that has most of the text comes first, so that a name is not set in two. */
    private static List<BaseFont> fontsFor(String text) {
        if (lacking(MAIN, text) == 0) {
            return List.of(MAIN);
        }
        return Stream.concat(
                        Stream.of(MAIN, Fallbacks.ARABIC_AND_MORE),
                        Fallbacks.CJK.stream().sorted(Comparator.comparingLong(font -> lacking(font, text))))
                .toList();
    }

    private static long lacking(BaseFont font, String text) {
        return text.codePoints()
                .filter(point -> !has(font, point) && !has(MAIN, point))
                .count();
    }

    /** OpenPDF breaks and reverses lines by UTF-16 unit, which would tear a surrogate pair. */
    private static boolean has(BaseFont font, int point) {
        return point == '\n' || (Character.isBmpCodePoint(point) && font.charExists(point));
    }

    private static BaseFont embedded(String resource) {
        try (InputStream in = Objects.requireNonNull(Typeface.class.getResourceAsStream(resource), resource)) {
            return BaseFont.createFont(resource, BaseFont.IDENTITY_H, true, false, in.readAllBytes(), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static BaseFont standard(String name, String encoding) {
        try {
            return BaseFont.createFont(name, encoding, BaseFont.NOT_EMBEDDED);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
