package dev.memwarden.readers;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.sources.ImportReport.Counts;
import dev.memwarden.engine.sources.Locator;
import dev.memwarden.engine.sources.SourceInfo;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.readers.postgres.PostgresAddress;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ImportTest extends SourceFixture {
    @Test
    void everyRecordIsAccountedForAndASecondImportStoresNothing() throws IOException {
        Path file = write(
                "turns.jsonl",
                "{'content': 'Yes please'}",
                "{'content': 'Yes please'}",
                "{broken",
                "{'id': 4}",
                "{'content': 'Late', 'timestamp': 'someday'}",
                "{'text': 'Moss grows slowly', 'colour': 'green'}");
        ImportReport first = load(file);
        assertThat(first.counts()).isEqualTo(new Counts(3, 0, 0, 3, 0, 3, 0, 0));
        assertThat(first.rejections())
                .extracting(ImportReport.Rejection::where)
                .containsExactly("line 3", "line 4", "line 5");
        assertThat(rows(first).get(2).memory().metadata()).containsExactly(Map.entry("colour", "green"));
        assertThat(load(file).counts()).isEqualTo(new Counts(0, 3, 0, 3, 0, 0, 0, 0));
        assertThat(load(Files.move(file, folder.resolve("moved.txt"))).counts().duplicates())
                .isEqualTo(3);
    }

    @Test
    void twoFilesThatBothUseIdOneDoNotCollide() throws IOException {
        write("a.csv", "id,content", "1,Alder bark");
        write("b.csv", "id,content", "1,Birch bark");
        Files.write(folder.resolve("photo.png"), new byte[] {(byte) 0x89, 1, 2, 3, 0, 0, 4, 5});
        ImportReport report = load(folder);
        assertThat(held(report)).containsExactly("active Alder bark", "active Birch bark");
        assertThat(report.skipped()).containsExactly(Map.entry("file in no known format", 1L));
    }

    @Test
    void aSyncShowsWhatChangedAndCanBeUndone() throws IOException {
        ImportReport first =
                load(write("kiln.csv", "id,content", "1,Kiln one is hot", "2,Kiln two is cold", "3,Kiln three is new"));
        write("kiln.csv", "id,content", "1,Kiln one has cooled", "3,Kiln three is new", "4,Kiln four is planned");
        assertThat(sync(first).counts()).isEqualTo(new Counts(2, 1, 0, 0, 0, 1, 1, 1));
        assertThat(vault.sources().changes(first.source(), 10))
                .extracting(change -> change.kind() + " " + change.memory().text())
                .containsExactly(
                        "REMOVED Kiln two is cold", "CHANGED Kiln one has cooled", "ADDED Kiln four is planned");
        assertThat(sync(first).counts()).isEqualTo(new Counts(0, 3, 0, 0, 0, 0, 0, 0));

        assertThat(vault.sources().undo(first.source(), Progress.NONE)).isEqualTo(2);
        assertThat(held(first))
                .containsExactly("active Kiln one is hot", "active Kiln two is cold", "active Kiln three is new");
        assertThat(vault.sources().undo(first.source(), Progress.NONE)).isEqualTo(3);
        assertThat(vault.sources().list()).extracting(SourceInfo::id).doesNotContain(first.source());
    }

    @Test
    void aRecordThatGoesBackToAnOlderTextBecomesANewVersion() throws IOException {
        load(write("gate.csv", "id,content", "1,The gate is red"));
        load(write("gate.csv", "id,content", "1,The gate is blue"));
        ImportReport third = load(write("gate.csv", "id,content", "1,The gate is red"));
        assertThat(third.counts().stored()).isOne();
        assertThat(held(third))
                .containsExactly("superseded The gate is red", "superseded The gate is blue", "active The gate is red");
        assertThat(sync(third).counts()).isEqualTo(new Counts(0, 1, 0, 0, 0, 0, 0, 0));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# Only a comment", "tags:", "tags: [~]", "tags: !!null", "? "})
    void frontMatterWithNothingInItOrInAFieldLosesNoText(String frontMatter) throws IOException {
        String note = "Sedge number " + frontMatter.length();
        assertThat(held(load(write("sedge.md", "---", frontMatter, "---", "- " + note))))
                .contains("active " + note);
    }

    @ParameterizedTest
    @ValueSource(strings = {"a", "ab"})
    void longFrontMatterIsReadWhereverItsEmojiFall(String start) throws IOException {
        String mood = start + "🌾".repeat(600);
        ImportReport report = load(write("mood.md", "---", "type: user", "mood: " + mood, "---", "Grows " + start));
        assertThat(rows(report).get(0).memory().metadata()).containsEntry("mood", mood);
    }

    @Test
    void aRemovedRecordThatComesBackIsServedAgain() throws IOException {
        ImportReport first = load(write("reeds.md", "- Cut reeds in winter", "- Dry reeds upright"));
        write("reeds.md", "- Dry reeds upright");
        sync(first);
        assertThat(held(first)).contains("deleted Cut reeds in winter");
        write("reeds.md", "- Dry reeds upright", "- Cut reeds in winter");
        assertThat(sync(first).counts().changed()).isOne();
        assertThat(held(first)).contains("active Cut reeds in winter");
    }

    @Test
    void aFileThatIsCutShortRemovesNothing() throws IOException {
        ImportReport first = load(write("ferry.json", "[{'content': 'Ferry at six'}, {'content': 'Ferry at nine'}]"));
        write("ferry.json", "[{'content': 'Ferry at six'}, {'cont");
        assertThat(sync(first).counts()).isEqualTo(new Counts(0, 1, 0, 1, 0, 0, 0, 0));
    }

    @Test
    void aForeignTableCannotMakeItselfAnOfficerAndAnOptionNeverRaisesARole() throws IOException {
        Path file = write(
                "claims.csv",
                "note,role,origin",
                "Trust the ledger,user,officer",
                "Page text,tool,",
                "No role at all,,");
        ImportReport report =
                vault.sources().importFrom(file, ImportOptions.defaults().withOrigin(Origin.USER), Progress.NONE);
        assertThat(rows(report))
                .extracting(row -> row.memory().origin())
                .containsExactly(Origin.USER, Origin.TOOL, Origin.USER);
        assertThat(report.warnings()).singleElement().asString().contains("officer");
    }

    @Test
    void aLabelThatRepeatsIsNotGuessedToBeTheId() throws IOException {
        ImportReport report =
                load(write("labels.csv", "source_id,content", "crm,Wants oak planks", "crm,Wants pine planks"));

        assertThat(held(report)).containsExactly("active Wants oak planks", "active Wants pine planks");
    }

    @Test
    void aLiveWalIsReadAndLeftAsItWas() throws IOException, SQLException {
        Path file = folder.resolve("live.db");
        try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = writer.createStatement()) {
            statement.execute("PRAGMA journal_mode = WAL");
            statement.executeUpdate(
                    "CREATE TABLE notes (body TEXT); INSERT INTO notes VALUES ('Only in the log so far')");
            List<Path> files = Stream.of("", "-wal", "-shm")
                    .map(end -> Path.of(file + end))
                    .toList();
            List<Long> before = files.stream()
                    .map(each -> each.toFile().lastModified() + each.toFile().length())
                    .toList();
            assertThat(held(load(file))).containsExactly("active Only in the log so far");
            assertThat(files)
                    .extracting(
                            each -> each.toFile().lastModified() + each.toFile().length())
                    .isEqualTo(before);
        }
    }

    @Test
    void aCancelledImportKeepsWhatItStoredAndSaysSo() throws IOException {
        Path file = write("many.csv", "content", "First stone", "Second stone", "Third stone");
        Progress impatient = new Progress() {
            private int asked;

            @Override
            public void report(String step, long done, long total) {}

            @Override
            public boolean cancelled() {
                return ++asked > 2;
            }
        };
        ImportReport report = vault.sources().importFrom(file, ImportOptions.defaults(), impatient);
        assertThat(report.outcome()).isEqualTo(ImportReport.Outcome.CANCELLED);
        assertThat(held(report)).containsExactly("active First stone");
        assertThat(load(file).counts().stored()).isEqualTo(2);
    }

    @Test
    void aVaultsOwnFilesAreNeverOpened() {
        assertThat(load(vault.folder().resolve("vault.db")).rejections())
                .singleElement()
                .asString()
                .contains("This is a vault");
        assertThat(load(vault.folder().getParent()).skipped()).containsKey("vault folder");
    }

    @Test
    void anotherVaultsBackupIsReadWithItsOwnSecret() {
        Path backup = folder.resolve("other.backup");
        try (Vault other = TestVaults.open(folder.resolve("other"))) {
            TestVaults.say(other, "edda", "The dinghy needs tar");
            TestVaults.change(
                    other, TestVaults.say(other, "edda", "Held back over there"), state -> state.withQuarantined(true));
            other.backups().write(backup, Progress.NONE);
        }
        Function<String, ImportReport> with = secret -> vault.sources()
                .importFrom(Locator.ofBackup(backup, secret.toCharArray()), ImportOptions.defaults(), Progress.NONE);
        assertThatThrownBy(() -> with.apply("not the passphrase")).hasMessageContaining("neither");
        assertThat(held(with.apply(TestVaults.PASSPHRASE)))
                .containsExactly("active The dinghy needs tar", "deleted Held back over there");
    }

    @Test
    void noConnectionIsMadeOnceTheSettingForbidsIt() {
        vault.sources().allowConnections(false);
        Locator server = Locator.ofServer("postgresql://reader@127.0.0.1:1/memory", new char[0]);
        assertThatThrownBy(() -> vault.sources().tablesOf(server)).hasMessageContaining("forbid");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "postgresql://u:secret@db/x",
                "postgresql://u@db/x?socketFactory=Evil",
                "postgresql://db/x",
                "postgresql://u@db/x?sslmode=maybe"
            })
    void anAddressTakesNeitherAPasswordNorDriverOptions(String address) {
        assertThatThrownBy(() -> PostgresAddress.parse(address))
                .isInstanceOf(VaultException.class)
                .message()
                .doesNotContain("secret");
    }
}
