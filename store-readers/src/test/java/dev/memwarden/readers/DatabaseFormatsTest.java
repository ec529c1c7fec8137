package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import java.sql.SQLException;
import java.util.HexFormat;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** What is read from each program's SQLite file. */
class DatabaseFormatsTest extends FormatFixture {
    @Test
    void chromaGivesItsDocumentsAndWhatOnlyItsQueueStillHolds() throws SQLException {
        assertThat(database(DatabaseSamples.chroma("Ilse Tarnowitz", "u1").replace('`', '"')))
                .containsExactly(
                        "chroma",
                        "a u1 unknown active Is learning the hurdy-gurdy",
                        "c u9 unknown active Rows on the lake at dawn",
                        "- queued copy of a document",
                        "b u1 unknown deleted Owes the farrier money",
                        "c#4 u9 unknown superseded Shares a boat with Ilse Tarnowitz",
                        "- queued copy of a document");
    }

    @Test
    void openWebUiGivesEachMessageOnceAndMarksWhatAnEditLeftBehind() throws SQLException {
        assertThat(database(DatabaseSamples.openWebUi("Ilse Tarnowitz", "u1").replace('`', '"')))
                .filteredOn(line -> !line.startsWith("- "))
                .containsExactly(
                        "open-webui",
                        "m1 u1 user active My knee clicks on stairs",
                        "m2 u9 user deleted Draft a card for Ilse Tarnowitz",
                        "m3 u9 user active Draft a card for the choir",
                        "m4 u9 agent active Dear singers, thank you",
                        "m4#attached u9 tool active Roster: Ilse Tarnowitz sings alto",
                        "a u1 user active Is learning the hurdy-gurdy",
                        "n1 u1 user active Buy rosin and strings",
                        "f1 u1 document active Scan of the left kneecap");
    }

    @Test
    void agentSessionsAreKnownByTheirColumnsAndGiveText() throws SQLException {
        assertThat(database(DatabaseSamples.agentSessions("Ilse Tarnowitz").replace('`', '"')))
                .containsExactly(
                        "agents-sdk",
                        "1 default user active When is the ferry?",
                        "2 default agent active find {\"who\":\"Ilse Tarnowitz\"}",
                        "3 default tool active Ilse Tarnowitz has a bad knee",
                        "4 default agent active At noon.");
    }

    @Test
    void qdrantIsMem0sOnlyIfItsPayloadsAre() throws SQLException {
        byte[] point = Pickles.point("p1", Map.of("page_content", "Rows at dawn", "metadata", Map.of("user_id", "u9")));
        assertThat(database("CREATE TABLE points (id TEXT PRIMARY KEY, point BLOB); INSERT INTO points VALUES ('k', x'"
                        + HexFormat.of().formatHex(point) + "')"))
                .containsExactly("qdrant", "p1 u9 unknown active Rows at dawn");
    }
}
