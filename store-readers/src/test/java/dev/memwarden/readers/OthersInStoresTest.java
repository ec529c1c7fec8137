package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.Decision;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.sources.ErasurePlan;
import dev.memwarden.engine.sources.ImportReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** What an erasure leaves of other people's words in a program's store, and what it owns up to. */
class OthersInStoresTest extends StoreFixture {
    private static final String REST = "- Bo Lind: rows at dawn\n- Ada Quist: bakes rye bread";
    private static final String WEB_UI = "CREATE TABLE chat (id, user_id, title, chat, created_at);";
    private static final String HERMES = """
            CREATE TABLE sessions (id TEXT PRIMARY KEY, source, title);
            CREATE TABLE messages (id INTEGER PRIMARY KEY, session_id, role, content, timestamp);""";
    private static final String ITEMS = "CREATE TABLE items (id INTEGER PRIMARY KEY, session_id, message_data);";
    private static final String EVENTS = "CREATE TABLE transcript_events (session_id, seq, event_json);";

    /** A source that is gone could not be searched for the next test's person. */
    @AfterEach
    void forgetSources() {
        vault.sources().list().forEach(source -> vault.sources().remove(source.id(), Progress.NONE));
    }

    static Stream<Arguments> stores() {
        return Stream.of(
                Arguments.of(
                        "Ilse Tarnowitz",
                        WEB_UI + """
                        INSERT INTO chat VALUES ('c', 'u9', 'Club', '{`messages`:[{`id`:`m`,`role`:`user`,`content`:`$JSON`}]}', 1700000000);
                        CREATE TABLE chat_message (id, chat_id, role, content); INSERT INTO chat_message VALUES ('c-m', 'c', 'user', '`$JSON`')""",
                        "SELECT chat ->> '$.messages[0].content' FROM chat UNION SELECT content ->> '$' FROM chat_message"),
                Arguments.of(
                        "Odile Marchwinski",
                        WEB_UI
                                + "CREATE TABLE note (id, user_id, title, data); INSERT INTO note VALUES ('n', 'u9', 'Club', '{`content`:{`md`:`$JSON`}}')",
                        "SELECT data ->> '$.content.md' FROM note"),
                Arguments.of(
                        "Piet Zwaardemaker",
                        ITEMS
                                + "INSERT INTO items VALUES (1, 's', '{`role`:`assistant`,`content`:[{`type`:`output_text`,`text`:`$JSON`}]}')",
                        "SELECT message_data ->> '$.content[0].text' FROM items"),
                Arguments.of(
                        "Runa Eggertsdottir",
                        ITEMS
                                + "INSERT INTO items VALUES (2, 's', '{`type`:`function_call_output`,`call_id`:`c`,`output`:`$JSON`}')",
                        "SELECT message_data ->> 'output' FROM items"),
                Arguments.of(
                        "Vesna Kobylanska",
                        HERMES
                                + "INSERT INTO sessions VALUES ('a', 'cli', 'Club'); INSERT INTO messages VALUES (1, 'a', 'user', '$TEXT', 1.7e9)",
                        "SELECT content FROM messages JOIN sessions ON sessions.id = session_id"),
                Arguments.of(
                        "Teodor Halvorsrud",
                        EVENTS
                                + "INSERT INTO transcript_events VALUES ('s', 1, '{`type`:`message`,`id`:`e1`,`message`:{`role`:`user`,`content`:[{`type`:`text`,`text`:`$JSON`}]}}')",
                        "SELECT event_json ->> '$.message.content[0].text' FROM transcript_events"),
                Arguments.of(
                        "Zofia Wielgosz",
                        EVENTS
                                + "INSERT INTO transcript_events VALUES ('s', 2, '{`type`:`message`,`id`:`e2`,`message`:{`role`:`assistant`,`content`:[{`type`:`thinking`,`thinking`:`Zofia Wielgosz has gout`},{`type`:`text`,`text`:`$JSON`}]}}')",
                        "SELECT event_json ->> '$.message.content[0].text' FROM transcript_events"),
                Arguments.of(
                        "Malin Ekstrandberg",
                        "CREATE TABLE stage1_outputs (thread_id, raw_memory, rollout_summary); INSERT INTO stage1_outputs VALUES ('t', '$TEXT', 'Club')",
                        "SELECT raw_memory FROM stage1_outputs WHERE rollout_summary = 'Club'"));
    }

    @ParameterizedTest
    @MethodSource("stores")
    void aSharedRecordIsCutDownToTheOthersPart(String name, String script, String query)
            throws IOException, SQLException {
        Path file = store(script, name);
        ImportReport report = load(file);
        String erasure = erase(Subject.named(name));

        assertThat(plan(report).items()).extracting(ErasurePlan.Item::why).containsOnlyOnce(ErasurePlan.Why.THEIR_PART);
        assertThat(eraseAt(report)).singleElement().matches(ErasurePlan.Result::verified, "verified");

        assertThat(column(file, query)).containsExactly(REST);
        assertThat(bytesOf(file)).doesNotContain(name, "gout");
        assertThat(outcome(erasure)).isEqualTo(Certificate.Outcome.ERASED);
        sync(report);
        assertThat(held(report))
                .filteredOn(memory -> memory.startsWith("active"))
                .singleElement()
                .asString()
                .contains(REST);
    }

    @Test
    void oneWithAVectorGoesWholeAsThePreviewSaysAndTheVaultKeepsTheRest() throws IOException, SQLException {
        Path webUi = store(
                WEB_UI + "CREATE TABLE memory (id, user_id, content); INSERT INTO memory VALUES ('a', 'u9', '$TEXT')",
                "Anouk Verstraelen");
        Path chroma = store(
                DatabaseSamples.chroma("Bo Lind", "u8")
                        .replace("'Rows on the lake at dawn'", "'$TEXT'")
                        .replace("Rows on the lake at dawn", "$JSON"),
                "Anouk Verstraelen");
        List<ImportReport> reports = List.of(load(webUi), load(chroma));
        erase(Subject.named("Anouk Verstraelen"));

        for (ImportReport report : reports) {
            assertThat(plan(report).withOthersPart()).isEqualTo(1);
            assertThat(eraseAt(report)).singleElement().matches(ErasurePlan.Result::verified, "verified");
            sync(report);
        }

        assertThat(bytesOf(webUi) + bytesOf(chroma)).doesNotContain("Verstraelen", "rye bread");
        assertThat(find("Ada Quist").certain())
                .filteredOn(match -> match.memory().scope().user().equals("u9"))
                .extracting(match -> match.memory().status() + match.memory().text())
                .isNotEmpty()
                .containsOnly("ACTIVE" + REST);
    }

    @Test
    void aTitleMakesItsMessagesPossibleMatchesAndIsCutWhileTheyWait() throws IOException, SQLException {
        Path file = store(HERMES + """
                INSERT INTO sessions VALUES ('a', 'cli', 'Card for Jorunn Skjelbred');
                INSERT INTO messages VALUES (1, 'a', 'user', 'When does the ferry leave?', 1.7e9),
                  (2, 'a', 'user', 'The dose is twenty drops.', 1.7e9), (3, 'a', 'user', 'Jorunn Skjelbred wheezes.', 1.7e9)""", "");
        ImportReport report = load(file);
        Path backup = folder.resolve("before.mwbackup");
        vault.backups().write(backup, Progress.NONE);
        assertThat(find("Jorunn Skjelbred").matches())
                .extracting(Match::clue)
                .containsExactly(Clue.IN_TITLE, Clue.IN_TITLE, Clue.FULL_NAME);

        String first = erase(Subject.named("Jorunn Skjelbred"));
        assertThat(eraseAt(report)).singleElement().matches(ErasurePlan.Result::verified, "verified");

        assertThat(column(file, "SELECT title FROM sessions UNION ALL SELECT content FROM messages"))
                .containsExactly("[erased]", "When does the ferry leave?", "The dose is twenty drops.");
        assertThat(titles(report)).containsExactly("[erased]", "[erased]");
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
        Certificate waiting = vault.privacy().certificates().get(first);
        assertThat(waiting.summary()).endsWith("Remaining: 2 undecided possible matches.");

        SearchResult again = find("Jorunn Skjelbred");
        Order order = Order.of(again)
                .answering(waiting.request())
                .deciding(again.possible().get(0).memory().id(), Decision.someoneElses("About the ferry"))
                .deciding(again.possible().get(1).memory().id(), Decision.THEIRS);
        String second = vault.privacy().erasures().erase(order, Progress.NONE).id();
        eraseAt(report);
        assertThat(column(file, "SELECT content FROM messages")).containsExactly("When does the ferry leave?");
        assertThat(outcome(second)).isEqualTo(Certificate.Outcome.ERASED);

        vault.backups().restore(backup, LedgerChoice.VAULTS_OWN, Progress.NONE);
        assertThat(titles(report)).containsExactly("[erased]");
    }

    @Test
    void anOpenWebUiChatLosesOnlyItsTitle() throws IOException, SQLException {
        Path file = store(WEB_UI + """
                INSERT INTO chat VALUES ('c', 'u9', 'Wiebke Ostermeyer',
                  '{`title`:`Wiebke Ostermeyer`,`messages`:[{`id`:`m`,`role`:`user`,`content`:`Which flour suits rye bread?`}]}', 1700000000)""", "");
        ImportReport report = load(file);
        erase(Subject.named("Wiebke Ostermeyer"));

        assertThat(eraseAt(report)).singleElement().matches(ErasurePlan.Result::verified, "verified");
        sync(report);

        assertThat(bytesOf(file)).doesNotContain("Ostermeyer");
        assertThat(held(report)).containsExactly("active Which flour suits rye bread?");
    }

    @Test
    void theCertificateNamesTheInstalledFilesThatWereNotSearched() throws IOException {
        Path home = Files.createDirectories(folder.resolve(".hermes/profiles/yrsa/hermes-agent"))
                .getParent();
        Files.writeString(home.resolve("hermes-agent/AUTHORS"), "Yrsa Brantingham");
        Files.writeString(home.resolve("SOUL.md"), "- Answers briefly\n");
        load(folder.resolve(".hermes"));

        String erasure = erase(Subject.named("Yrsa Brantingham"));

        assertThat(vault.privacy().certificates().get(erasure).json())
                .contains(
                        "The installed programs, plugins or models in .hermes/profiles/*/hermes-agent, which were not searched.");
    }

    private Path store(String script, String name) throws SQLException {
        Path file = folder.resolve(Integer.toHexString(script.hashCode()) + ".db");
        String text = "- " + name + ": has gout\n" + REST;
        sql(file, script.replace("$TEXT", text).replace("$JSON", text.replace("\n", "\\n")));
        return file;
    }

    private static SearchResult find(String name) {
        return vault.privacy().find(Subject.named(name), Progress.NONE);
    }

    private static Certificate.Outcome outcome(String erasure) {
        return vault.privacy().certificates().get(erasure).outcome();
    }

    private static List<String> titles(ImportReport report) {
        return rows(report).stream()
                .map(row -> row.memory().metadata().getOrDefault("conversation", ""))
                .toList();
    }
}
