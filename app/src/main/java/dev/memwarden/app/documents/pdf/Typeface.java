package dev.memwarden.app.documents.pdf;

import dev.memwarden.engine.text.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.fontbox.ttf.CmapLookup;
import org.apache.fontbox.ttf.TTFParser;
import org.apache.fontbox.ttf.TrueTypeFont;
import org.apache.pdfbox.io.RandomAccessReadBuffer;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.pdmodel.font.PDType0Font;

/**
 * The Liberation Sans that comes with PDFBox, so that a document is the same on every machine. It covers Latin, Greek
 * and Cyrillic. Any other character is printed as {@code [U+5C71]}, and so is right-to-left text, which PDFBox would
 * set backwards.
 */
final class Typeface {
    private static final String RESOURCE = "/org/apache/pdfbox/resources/ttf/LiberationSans-Regular.ttf";

    /** What a line may be broken between when a word is too long for it: escapes and single characters. */
    private static final Pattern UNIT = Pattern.compile("\\[U\\+[0-9A-F]{4,6}]|.");

    private final PDType0Font font;
    private final CmapLookup glyphs;
    private boolean escaped;

    Typeface(PDDocument document) throws IOException {
        try (InputStream in = Objects.requireNonNull(PDDocument.class.getResourceAsStream(RESOURCE))) {
            TrueTypeFont face = new TTFParser().parse(new RandomAccessReadBuffer(in));
            // Ligatures would keep words such as "certificate" from being found in the PDF.
            face.setEnableGsub(false);
            document.registerTrueTypeFontForClosing(face);
            glyphs = face.getUnicodeCmapLookup();
            font = PDType0Font.load(document, face, true);
        }
    }

    PDType0Font font() {
        return font;
    }

    /** Whether any character has had to be escaped. */
    boolean hasEscaped() {
        return escaped;
    }

    /** Of text that came from {@link #wrap}. */
    float width(String printable, float size) {
        try {
            return font.getStringWidth(printable) * size / 1000;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Any text as printable lines that fit the width. There is always at least one. */
    List<String> wrap(String text, float size, float width) {
        List<String> lines = new ArrayList<>();
        for (String paragraph :
                Texts.visible(Normalizer.normalize(text, Normalizer.Form.NFC)).split("\n", -1)) {
            StringBuilder line = new StringBuilder();
            float used = 0;
            for (String piece : pieces(printable(paragraph), size, width)) {
                if (used > 0 && used + width(piece.stripTrailing(), size) > width) {
                    lines.add(line.toString().stripTrailing());
                    line.setLength(0);
                    used = 0;
                }
                line.append(piece);
                used += width(piece, size);
            }
            lines.add(line.toString().stripTrailing());
        }
        return lines;
    }

    private List<String> pieces(String paragraph, float size, float width) {
        List<String> pieces = new ArrayList<>();
        for (String word : paragraph.split("(?<= )")) {
            if (width(word.stripTrailing(), size) <= width) {
                pieces.add(word);
            } else {
                UNIT.matcher(word).results().forEach(unit -> pieces.add(unit.group()));
            }
        }
        return pieces;
    }

    private String printable(String paragraph) {
        StringBuilder printable = new StringBuilder();
        paragraph.replace('\t', ' ').codePoints().forEach(point -> {
            if (glyphs.getGlyphId(point) != 0 && !runsRightToLeft(point)) {
                printable.appendCodePoint(point);
            } else {
                escaped = true;
                printable.append(String.format(Locale.ROOT, "[U+%04X]", point));
            }
        });
        return printable.toString();
    }

    private static boolean runsRightToLeft(int point) {
        Character.UnicodeScript script = Character.UnicodeScript.of(point);
        return script == Character.UnicodeScript.HEBREW || script == Character.UnicodeScript.ARABIC;
    }
}
