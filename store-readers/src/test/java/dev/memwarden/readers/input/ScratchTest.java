package dev.memwarden.readers.input;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.files.Scratch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class ScratchTest {
    private static final long NO_PROCESS = Integer.MAX_VALUE;

    @TempDir
    Path temp;

    @Test
    void whatAKilledProcessLeftGoesButNotWhatALiveOneUses() throws IOException {
        Path left = Files.createDirectory(temp.resolve("memwarden-read-" + NO_PROCESS + "-1"));
        Files.writeString(left.resolve("copy-1"), "Someone's memory");

        try (Scratch first = new Scratch(temp);
                Scratch second = new Scratch(temp)) {
            Path inUse = Files.writeString(first.next(), "In use");
            second.next();

            assertThat(left).doesNotExist();
            assertThat(inUse).exists();
        }
        assertThat(temp).isEmptyDirectory();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aLinkThatLooksLikeALeftoverIsNotFollowed() throws IOException {
        Path kept =
                Files.writeString(Files.createDirectory(temp.resolve("letters")).resolve("one"), "Dear");
        Files.createSymbolicLink(temp.resolve("memwarden-read-" + NO_PROCESS + "-1"), kept.getParent());

        try (Scratch scratch = new Scratch(temp)) {
            scratch.next();
        }

        assertThat(kept).exists();
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aDatabasesCopyHasNoNameWhileItIsRead(@TempDir Path home) throws SQLException {
        Path file = home.resolve("live.db");
        try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = writer.createStatement()) {
            statement.execute("PRAGMA journal_mode = WAL");
            statement.executeUpdate("CREATE TABLE notes (body); INSERT INTO notes VALUES ('In the log')");

            try (Scratch scratch = new Scratch(temp);
                    ForeignDatabase copy = SqliteFiles.copyOf(Input.of(file), scratch)) {
                assertThat(temp).isEmptyDirectory();
                assertThat(copy.list("SELECT body FROM notes"))
                        .singleElement()
                        .asString()
                        .contains("In the log");
            }
        }
    }
}
