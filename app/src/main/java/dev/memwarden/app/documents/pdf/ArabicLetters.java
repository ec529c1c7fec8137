package dev.memwarden.app.documents.pdf;

import com.lowagie.text.pdf.PRStream;
import com.lowagie.text.pdf.PdfDictionary;
import com.lowagie.text.pdf.PdfName;
import com.lowagie.text.pdf.PdfReader;
import com.lowagie.text.pdf.PdfStamper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.text.Normalizer;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * OpenPDF joins Arabic by swapping each letter for a presentation form, and tells readers that the form is the text. This
 * points them back to the letters, so that a name can be copied and searched for.
 */
final class ArabicLetters {
    /** The last field of a line of a font's ToUnicode map. */
    private static final Pattern FORM = Pattern.compile("(?im)(?<=>)<(f[b-e]\\p{XDigit}{2})>$");

    private ArabicLetters() {}

    static byte[] restore(byte[] pdf) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        try (PdfReader reader = new PdfReader(pdf)) {
            for (int number = 0; number < reader.getXrefSize(); number++) {
                if (reader.getPdfObject(number) instanceof PdfDictionary font
                        && font.getAsStream(PdfName.TOUNICODE) instanceof PRStream map) {
                    String lines = new String(PdfReader.getStreamBytes(map), StandardCharsets.ISO_8859_1);
                    map.setData(FORM.matcher(lines)
                            .replaceAll(ArabicLetters::letter)
                            .getBytes(StandardCharsets.ISO_8859_1));
                }
            }
            new PdfStamper(reader, out).close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return out.toByteArray();
    }

    /** The ligature of lam and alef stays one character, since readers disagree on the order of two. */
    private static String letter(MatchResult form) {
        String letters =
                Normalizer.normalize(Character.toString(Integer.parseInt(form.group(1), 16)), Normalizer.Form.NFKC);
        return letters.length() == 1 ? String.format(Locale.ROOT, "<%04x>", (int) letters.charAt(0)) : form.group();
    }
}
