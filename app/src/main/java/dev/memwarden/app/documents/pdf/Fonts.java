package dev.memwarden.app.documents.pdf;

import com.lowagie.text.pdf.BaseFont;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.Character.UnicodeScript;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** The fonts that one document embeds. Each but the main one is loaded when a character first needs it. */
final class Fonts {
    static final BaseFont MAIN = load("/font-fallback/LiberationSans-Regular.ttf");

    private static final String MANY_SCRIPTS = "/net/sf/jasperreports/fonts/dejavu/DejaVuSans.ttf";

    // Two faces of one file. Each has every character, and draws some ideographs as its language does.
    private static final String JAPANESE = "/fonts/NotoSansCJK-Regular.ttc,0";
    private static final String CHINESE = "/fonts/NotoSansCJK-Regular.ttc,2";

    /** The build copies these out of their jar, so {@code app/pom.xml} lists them too. */
    private static final Map<UnicodeScript, String> BY_SCRIPT = Map.of(
            UnicodeScript.ARABIC, "/fonts/NotoNaskhArabic-Regular.ttf",
            UnicodeScript.BENGALI, "/fonts/NotoSansBengali-Regular.ttf",
            UnicodeScript.DEVANAGARI, "/fonts/NotoSansDevanagari-Regular.ttf",
            UnicodeScript.ETHIOPIC, "/fonts/NotoSansEthiopic-Regular.ttf",
            UnicodeScript.GUJARATI, "/fonts/NotoSansGujarati-Regular.ttf",
            UnicodeScript.GURMUKHI, "/fonts/NotoSansGurmukhi-Regular.ttf",
            UnicodeScript.TAMIL, "/fonts/NotoSansTamil-Regular.ttf",
            UnicodeScript.THAI, "/fonts/NotoSansThai-Regular.ttf");

    private final Map<String, BaseFont> loaded = new HashMap<>();

    /** @param current the font of the character before, which a combining mark shares if it can */
    Optional<BaseFont> having(int point, BaseFont current, boolean japanese) {
        UnicodeScript script = UnicodeScript.of(point);
        if (script == UnicodeScript.INHERITED && has(current, point)) {
            return Optional.of(current);
        }
        if (point == '\n' || has(MAIN, point)) {
            return Optional.of(MAIN);
        }
        return Stream.of(BY_SCRIPT.getOrDefault(script, MANY_SCRIPTS), MANY_SCRIPTS, japanese ? JAPANESE : CHINESE)
                .map(name -> loaded.computeIfAbsent(name, Fonts::load))
                .filter(font -> has(font, point))
                .findFirst();
    }

    /** OpenPDF reverses lines by UTF-16 unit, which leaves a surrogate pair whole only if it is a left-to-right letter. */
    private static boolean has(BaseFont font, int point) {
        return (Character.isBmpCodePoint(point) || Character.isIdeographic(point)) && font.charExists(point);
    }

    private static BaseFont load(String name) {
        String resource = name.replaceFirst(",\\d$", "");
        try (InputStream in = Objects.requireNonNull(Fonts.class.getResourceAsStream(resource), resource)) {
            return BaseFont.createFont(name, BaseFont.IDENTITY_H, true, false, in.readAllBytes(), null);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
