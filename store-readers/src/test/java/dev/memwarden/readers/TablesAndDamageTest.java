package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.readers.input.Bundle;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.junit.jupiter.api.Test;

/** Tables of no known system, and files that are cut short, unknown or past a limit. */
class TablesAndDamageTest extends FormatFixture {
    @Test
    void aPlainRecordsOtherFieldsDoNotMakeItAnotherFormat() throws IOException {
        assertThat(read("{'content':'Tea','results':[]}\n{'content':'Jam','messages':[{'role':'user'}]}"))
                .containsExactly("plain", "null default unknown active Tea", "null default unknown active Jam");
    }

    @Test
    void aTableThatStopsInTheMiddleOfARowNamesIt() throws IOException {
        assertThat(read("id,content,user_id\n1,Whole,aino\n2,Ha"))
                .containsExactly("plain", "1 aino unknown active Whole", "! line 3");
        assertThat(read("id,content,topic\n1,Whole,tea\n2,Short\n")).noneMatch(line -> line.startsWith("!"));
        assertThat(read("id,content,user_id\n1,Short\n2,Short too")).noneMatch(line -> line.startsWith("!"));
    }

    @Test
    void packedMarkdownThatIsCutShortSaysSo() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream out = new GZIPOutputStream(packed)) {
            for (int bullet = 0; bullet < 5_000; bullet++) {
                out.write(("- Crate " + bullet + "\n").getBytes(StandardCharsets.UTF_8));
            }
        }
        Path cut = Files.write(folder.resolve("notes.md.gz"), Arrays.copyOf(packed.toByteArray(), packed.size() / 2));

        assertThat(read(cut))
                .contains("null default document active Crate 9")
                .anyMatch(line -> line.startsWith("! line "));
    }

    @Test
    void aWorkbookIsMappedByItsHeaderUnderATitle() throws IOException {
        String cell = "<c r='%s' t='inlineStr'><is><t>%s</t></is></c>";
        Path book = zip(Map.of(
                "xl/workbook.xml", "<workbook xmlns:r='r'><sheets><sheet name='Notes' r:id='1'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                        "<Relationships><Relationship Id='1' Target='worksheets/one.xml'/></Relationships>",
                "xl/sharedStrings.xml",
                        "<sst><si><r><t>Prefers </t></r><r><t>plums</t></r><rPh><t>x</t></rPh></si></sst>",
                "xl/worksheets/one.xml",
                        "<worksheet><sheetData><row r='1'>" + cell.formatted("A1", "Title") + "</row><row r='3'>"
                                + cell.formatted("A3", "ID")
                                + cell.formatted("B3", "Customer") + cell.formatted("D3", "Note")
                                + "</row><row r='4'><c r='A4'><v>7.0</v></c>" + cell.formatted("B4", "aino")
                                + "<c r='D4' t='s'><v>0</v></c></row></sheetData></worksheet>"));
        assertThat(read(book)).containsExactly("table", "- title row", "7 aino unknown active Prefers plums");
    }

    /** Excel's strict format and several libraries write a date as text, in a cell of the type "d". */
    @Test
    void aWorkbookWithIsoDateCellsIsRead() throws IOException {
        String cell = "<c t='inlineStr'><is><t>%s</t></is></c>";
        Path book = zip(Map.of(
                "xl/workbook.xml", "<workbook xmlns:r='r'><sheets><sheet name='Notes' r:id='1'/></sheets></workbook>",
                "xl/_rels/workbook.xml.rels",
                        "<Relationships><Relationship Id='1' Target='worksheets/one.xml'/></Relationships>",
                "xl/worksheets/one.xml",
                        "<worksheet><sheetData><row>" + cell.formatted("content") + cell.formatted("timestamp")
                                + "</row><row>" + cell.formatted("Keeps bees")
                                + "<c t='d'><v>2025-01-02T03:04:00</v></c></row></sheetData></worksheet>"));
        assertThat(read(book))
                .noneMatch(line -> line.startsWith("!"))
                .last()
                .asString()
                .endsWith("Keeps bees");
    }

    @Test
    void anAmbiguousDateIsSettledByItsColumnOrRefused() throws IOException {
        assertThat(read("content,timestamp\nA,01/02/2026\nB,25/12/2026"))
                .hasSize(3)
                .noneMatch(line -> line.startsWith("!"));
        assertThat(read("content,timestamp\nA,01/02/2026")).containsExactly("plain", "! line 2");
    }

    @Test
    void recordsAreFoundUnderTheirIdsOrFurtherDown() throws IOException {
        assertThat(read("{'a':{'text':'Tea'},'b':{'text':'Jam'}}"))
                .containsExactly("table", "a default unknown active Tea", "b default unknown active Jam");
        assertThat(read("{'data':{'items':[{'id':1,'body':'Tea'}]}}"))
                .containsExactly("table", "1 default unknown active Tea");
    }

    @Test
    void aDatabaseThatIsCutShortGivesItsFirstRows() throws IOException, SQLException {
        database("""
   CREATE TABLE notes (content);
   WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 900)
   INSERT INTO notes SELECT 'A note about ferry number ' || i FROM n""");
        byte[] whole = Files.readAllBytes(folder.resolve("database"));
        List<String> events = read(Files.write(folder.resolve("cut"), Arrays.copyOf(whole, whole.length / 2)));
        assertThat(events)
                .contains("null default unknown active A note about ferry number 100")
                .last()
                .asString()
                .startsWith("! table notes, row ");
    }

    @Test
    void anUnknownFormatSaysSo() throws IOException {
        assertThat(read("<?xml version='1.0'?><notes/>")).containsExactly("unknown");
        assertThat(read("[{'a':1,'b':2}]")).containsExactly("table", "! line 1");
    }

    @Test
    void anArchiveThatExpandsTooFarIsRefusedUnread() throws IOException {
        Path bomb = folder.resolve("bomb");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(bomb))) {
            zip.putNextEntry(new ZipEntry("zeros"));
            for (int megabyte = 0; megabyte < 65; megabyte++) {
                zip.write(new byte[1 << 20]);
            }
        }
        try (Bundle bundle = Bundle.open(bomb, path -> false)) {
            assertThat(bundle.parts()).isEmpty();
            assertThat(bundle.refusals()).singleElement().asString().contains("limit");
        }
    }
}
