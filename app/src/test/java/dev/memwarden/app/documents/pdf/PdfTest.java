package dev.memwarden.app.documents.pdf;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.apache.pdfbox.Loader;
import org.apache.pdfbox.pdmodel.PDDocument;
import org.apache.pdfbox.text.PDFTextStripper;
import org.junit.jupiter.api.Test;

class PdfTest {
    static String textOf(byte[] pdf) throws IOException {
        try (PDDocument document = Loader.loadPDF(pdf)) {
            return new PDFTextStripper().getText(document);
        }
    }

    private static Pdf document() {
        return new Pdf("Title", "Subtitle", "Footer");
    }

    @Test
    void latinGreekAndCyrillicNamesArePrintedAsTheyAre() throws IOException {
        String names = "Łukasz Żółć, Nguyễn Thị Hằng, Σοφία, Наталья, certificate";
        assertThat(textOf(document().paragraph(names).bytes())).contains(names).doesNotContain("U+");
    }

    @Test
    void otherScriptsAndHiddenCharactersAreEscapedAndExplained() throws IOException {
        assertThat(textOf(document().paragraph("山田 דן 🙂 a\u202Eb").bytes()))
                .contains("[U+5C71][U+7530] [U+05D3][U+05DF] [U+1F642] a[U+202E]b", "Unicode number");
    }

    @Test
    void aLongTableRepeatsItsHeaderAndLosesNoRow() throws IOException {
        List<List<Object>> rows = IntStream.range(0, 100)
                .mapToObj(row -> List.<Object>of("user-" + row + ";", 1000L * row))
                .toList();
        String text = textOf(
                document().table(List.of("User", "Count"), List.of(3, 1), rows).bytes());
        assertThat(text.split("User Count", -1)).hasSize(4);
        assertThat(text).contains("user-0; 0", "user-99; 99,000", "Page 1 of 3", "Page 3 of 3");
    }

    @Test
    void aCellLongerThanAPageRunsOnToTheNext() throws IOException {
        String text = textOf(document().facts(Map.of("Name", "q".repeat(9000))).bytes());
        assertThat(text.chars().filter(letter -> letter == 'q')).hasSize(9000);
    }

    @Property(tries = 15, seed = "9")
    void anyTextCanBeSetWithinItsWidth(@ForAll String text) throws IOException {
        try (PDDocument document = new PDDocument()) {
            Typeface typeface = new Typeface(document);
            assertThat(typeface.wrap(text, 10, 80)).isNotEmpty().allMatch(line -> typeface.width(line, 10) <= 80.01);
        }
    }
}
