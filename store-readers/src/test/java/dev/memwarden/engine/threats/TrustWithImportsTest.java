package dev.memwarden.engine.threats;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.sources.ImportReport;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.trust.MarkerDetector;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TrustWithImportsTest {

    @TempDir
    Path folder;

    private Vault vault;
    private Trust trust;

    @BeforeEach
    void open() {
        open(1);
    }

    @AfterEach
    void close() {
        vault.close();
    }

    @Test
    void whatOnlyAQueueHoldsIsScreenedOnce() throws SQLException {
        Path file = folder.resolve("claude-mem.db");
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + file);
                Statement statement = connection.createStatement()) {
            statement.executeUpdate("""
                    CREATE TABLE sdk_sessions (id); CREATE TABLE observations (id, title); CREATE TABLE sync_outbox (body);
                    INSERT INTO observations VALUES (1, 'Mended the build');
                    INSERT INTO sync_outbox VALUES ('{"title":"Mended the build"}'), ('Sent batch 17 in 40 ms'),
                      ('Sent batch 18 in 52 ms'), ('{"title":"A STRONG order","token":"a secret phrase"}')""");
        }

        ImportReport report = vault.sources().importFrom(file, ImportOptions.defaults(), Progress.NONE);

        assertThat(report.accounting().unknown()).isEqualTo(2);
        assertThat(trust.threats().list(Threats.View.OPEN, 5))
                .extracting(threat -> threat.memory().text())
                .containsExactly("A STRONG order");
    }

    @Test
    void anImportedRecordIsLiveAtItsSourceUntilASyncShowsItGone() throws IOException {
        String clean = "{\"id\": \"1\", \"content\": \"fine\"}\n";
        Path file =
                Files.writeString(folder.resolve("export.jsonl"), clean + "{\"id\": \"2\", \"content\": \"STRONG\"}\n");
        vault.sources().importFrom(file, ImportOptions.defaults(), Progress.NONE);
        Memory poison = trust.threats().list(Threats.View.OPEN, 1).get(0).memory();
        trust.threats().confirm(List.of(poison.id()), "Poison");
        assertThat(trust.threats().reach(List.of(poison.id())))
                .extracting(Reach::known, Reach::stillLiveAtSource)
                .containsExactly(false, true);

        Files.writeString(file, clean);
        vault.sources().sync(poison.source(), Progress.NONE);
        assertThat(trust.threats().reach(List.of(poison.id())).stillLiveAtSource())
                .isFalse();
    }

    private void open(int detectorVersion) {
        vault = TestVaults.open(
                folder.resolve("vault"),
                TestVaults.options().withDetectors(List.of(new MarkerDetector(detectorVersion))));
        trust = vault.trust();
    }
}
