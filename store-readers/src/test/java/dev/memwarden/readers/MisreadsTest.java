package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.connector.Field;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.sources.ImportPreview;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.sources.Locator;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MisreadsTest extends SourceFixture {
    private static final ImportOptions DEFAULTS = ImportOptions.defaults();

    @Test
    void anotherRowsQuoteDoesNotCloseOneThatWasLeftOpen() throws IOException {
        Path file =
                write("calls.csv", "user_id,content", "ida,'Call me back", "olle,I keep bees", "uma,'Tea, please'", "");

        ImportPreview preview = preview(file, DEFAULTS);

        assertThat(said(preview)).containsExactly("olle: I keep bees", "uma: Tea, please");
        assertThat(preview.report().rejections())
                .extracting(ImportReport.Rejection::place)
                .containsExactly("line 2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "user_id,content|ida,'See below|uma,Sings alto|olle,owes me a nail of 5'|eve,Hello",
                "id;content;user_id|1;'See below;ida|2;Sings alto;uma|3;A nail of 5';olle|4;Hello;eve",
                "content,user_id|'See below,ida|Sings alto,uma|A nail of 5',olle|Hello,eve"
            })
    void rowsThatTwoStrayQuotesJoinGoToNobodyAndAreEachRejected(String lines) throws IOException {
        ImportPreview preview = preview(write("calls.csv", lines.replace('|', '\n'), ""), DEFAULTS);

        assertThat(said(preview)).containsExactly("eve: Hello");
        assertThat(preview.report().rejections())
                .extracting(ImportReport.Rejection::place)
                .containsExactly("line 2", "line 3", "line 4");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Dear all,|thanks, and bye", "Stock:|nails,screws,glue", "My list| 2,olle,owes me money"})
    void aCellOfSeveralLinesStaysOneText(String cell) throws IOException {
        String text = cell.replace('|', '\n');

        assertThat(said(preview(write("calls.csv", "id,user_id,content", "1,ida,'" + text + "'", ""), DEFAULTS)))
                .containsExactly("ida: " + text);
    }

    @Test
    void inJsonNoRecordHidesAnotherOrGoesToNobody() throws IOException {
        ImportReport report = load(write(
                "log.jsonl",
                "{'id':'7','user_id':'ida','content':'Rows on Sundays'}",
                "{'id':'7','user_id':'ida','content':'Owns a kayak'}",
                "{'id':'7','user_id':'olle','content':'Keeps bees'}",
                "{'id':'8','content':'Has asthma'}",
                "{'id':'7','user_id':'olle','content':'Keeps hens','updated_at':'2025-01-02'}"));

        assertThat(report.rejections())
                .extracting(ImportReport.Rejection::place)
                .containsExactly("line 4");
        assertThat(held(report))
                .containsExactly(
                        "active Rows on Sundays", "active Owns a kayak", "superseded Keeps bees", "active Keeps hens");
    }

    @Test
    void mem0sHistoryAloneKeepsItsMemoriesApartUnlessAUserIsGiven() throws SQLException {
        Path file = folder.resolve("history.db");
        try (Connection db = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement sql = db.createStatement()) {
            sql.executeUpdate(
                    "CREATE TABLE history (memory_id, old_memory, new_memory, event, is_deleted);"
                            + "INSERT INTO history VALUES ('a', NULL, 'Has asthma', 'ADD', 0), ('b', NULL, 'Keeps bees', 'ADD', 0)");
        }

        assertThat(rows(load(file)))
                .extracting(row -> row.memory().scope().app())
                .containsExactly("default/mem0-a", "default/mem0-b");
        assertThat(preview(file, DEFAULTS.withScope(Scope.ofUser("ida"))).samples())
                .extracting(sample -> sample.draft().scope())
                .containsOnly(Scope.ofUser("ida"));
    }

    @Test
    void twoRowsWithOneIdAreBothKeptAlsoByASync() throws IOException {
        ImportReport report = load(write(
                "ids.csv",
                "id,user_id,content",
                "7,ida,Rows on Sundays",
                "7,ida,Owns a kayak",
                "7,ida,Rows on Sundays",
                ""));

        assertThat(report.warnings()).singleElement().asString().contains("id is repeated", "line 3");
        assertThat(sync(report).counts().stored()).isZero();
        assertThat(held(report)).containsExactly("active Rows on Sundays", "active Owns a kayak");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Client E-mail;ida@post.example;olle@post.example",
                "Contact;c1;c2",
                "Kundennummer;4711;4712",
                "Użytkownik;ida;olle",
                "Nom du client;Ida Berg;Olle Ek",
                "x;ida@post.example;olle@post.example",
                "Name;Ida Berg;Olle Ek",
                "Sender;ida;olle",
                "patient_ref;p-1;p-2"
            })
    void theColumnThatTellsPeopleApartIsTheUser(String column) throws IOException {
        List<String> cells = List.of(column.split(";"));
        Path file = write(
                "desk.csv",
                "Agent Email;Message;" + cells.get(0),
                "a@desk.example;The lamp is broken;" + cells.get(1),
                "b@desk.example;Where is my parcel;" + cells.get(2),
                "");

        assertThat(said(preview(file, DEFAULTS)))
                .containsExactly(cells.get(1) + ": The lamp is broken", cells.get(2) + ": Where is my parcel");
        assertThat(said(preview(file, DEFAULTS.withColumn(Field.USER, ""))))
                .allMatch(row -> row.startsWith("default:"));
    }

    @Test
    void aRowWithNoUserAmongOthersIsRejectedUntilADefaultIsGiven() throws IOException {
        Path file = write("gaps.csv", "user_id,content", "ida,One", ",Two", "NULL,Three", "4.71E+11,Four", "");

        assertThat(preview(file, DEFAULTS).report().rejections())
                .extracting(ImportReport.Rejection::place)
                .containsExactly("line 3", "line 4", "line 5");
        assertThat(said(preview(file, DEFAULTS.withScope(Scope.ofUser("guest")))))
                .containsExactly("ida: One", "guest: Two", "guest: Three");
    }

    @Test
    void aSourceFromFormatOneKeepsItsUsersSoThatItsRecordsAreFoundAgain() throws IOException {
        Path file =
                write("old.csv", "email,content", "ida@post.example,Sings alto", "olle@post.example,Sings bass", "");
        ImportOptions stored = ImportOptions.fromJson(DEFAULTS.toJson().replace("\"version\":2", "\"version\":1"));
        ImportReport first = vault.sources().importFrom(file, stored, Progress.NONE);

        assertThat(sync(first).counts().duplicates()).isEqualTo(2);
        ImportReport again = load(file);
        assertThat(again.counts().duplicates()).isEqualTo(2);
        assertThat(again.warnings()).singleElement().asString().contains("one user");
    }

    @Test
    void aFirstRowThatIsNoHeaderIsNotLost() throws IOException {
        Path file = write("bare.csv", "ida,I keep some bees", "olle,The boiler is far too loud", "");

        assertThat(preview(file, DEFAULTS).records()).isEqualTo(2);
    }

    @Test
    void aDateFarAheadIsReportedAndOutranksNoLaterFact() throws IOException {
        ImportReport report = load(write(
                "moves.csv",
                "user_id,role,timestamp,content",
                "yrsa,user,2520-02-01,I live in Aarhus.",
                "yrsa,user,2025-03-01,I live in Malmö.",
                "yrsa,usr,2025-03-02,Thanks",
                ""));
        vault.lifecycle().consolidate(Progress.NONE);

        assertThat(String.join("\n", report.warnings()))
                .containsPattern("future.*line 2")
                .containsPattern("role.*line 4");
        assertThat(rows(report))
                .extracting(row -> row.memory())
                .extracting(Memory::createdAt)
                .first()
                .isNull();
        assertThat(vault.knowledge().facts(Scope.ofUser("yrsa"), null))
                .extracting(fact -> fact.object().name())
                .containsExactly("Malmö");
    }

    @Test
    void aNamedCodePageIsReadSyncedAndWrittenBack() throws IOException {
        Charset central = Charset.forName("windows-1250");
        Path file = Files.writeString(
                folder.resolve("MEMORY.md"), "- Paweł gra w szachy\n- Żaneta mieszka w Łodzi\n", central);
        assertThat(preview(file, DEFAULTS).report().warnings())
                .singleElement()
                .asString()
                .contains("--encoding");

        ImportReport report = vault.sources().importFrom(file, DEFAULTS.withEncoding("cp1250"), Progress.NONE);
        assertThat(report.warnings()).isEmpty();
        assertThat(sync(report).counts().duplicates()).isEqualTo(2);
        erase(report, memory -> memory.text().contains("Paweł"));
        vault.sources().erase(plan(report), false);

        assertThat(Files.readString(file, central)).isEqualTo("- Żaneta mieszka w Łodzi\n");
    }

    @Test
    void utf16WithNoMarkAsksForItsEncoding() throws IOException {
        Path file = Files.writeString(
                folder.resolve("wide.csv"), "user_id,content\nida,Crème brûlée\n", StandardCharsets.UTF_16LE);

        assertThat(preview(file, DEFAULTS).report().rejections().get(0).reason())
                .contains("--encoding UTF-16");
        assertThat(said(preview(file, DEFAULTS.withEncoding("utf-16")))).containsExactly("ida: Crème brûlée");
    }

    @Test
    void validUtf8ThatQuotesDamageDrawsNoWarning() throws IOException {
        assertThat(load(write("log.jsonl", "{'content': 'It printed \uFFFD\uFFFD\uFFFD \uFFFD and stopped'}"))
                        .warnings())
                .isEmpty();
    }

    @Test
    void anOptionThatTheFormatWouldIgnoreIsRefused() throws IOException {
        ImportPreview preview = preview(write("notes.md", "- Tea at four"), DEFAULTS.withUserSegment(2));

        assertThat(preview.records()).isZero();
        assertThat(preview.report().rejections().get(0).reason()).contains("--user-segment");
    }

    private static ImportPreview preview(Path file, ImportOptions options) {
        return vault.sources().preview(Locator.of(file), options, Progress.NONE);
    }

    private static List<String> said(ImportPreview preview) {
        return preview.samples().stream()
                .map(sample ->
                        sample.draft().scope().user() + ": " + sample.draft().text())
                .toList();
    }
}
