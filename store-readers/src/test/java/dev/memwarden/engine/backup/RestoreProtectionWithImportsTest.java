package dev.memwarden.engine.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.testing.TestClock;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A restore takes memories back in time, and nothing else. */
class RestoreProtectionWithImportsTest {

    @TempDir
    Path scratch;

    private final TestClock clock = new TestClock("2026-03-02T09:00:00Z");
    private Vault vault;

    private Path file;

    @BeforeEach
    void backUp() {
        vault = TestVaults.open(scratch.resolve("v"), TestVaults.options().withClock(clock));
        TestVaults.say(vault, "ilka", "My locker is in Aarhus.");
        TestVaults.say(vault, "ben", "Radoslava Penhaligon lent me a ladder.");
        file = scratch.resolve("monday.mwbackup");
        vault.backups().write(file, Progress.NONE);
        clock.advance(Duration.ofDays(1));
    }

    @AfterEach
    void close() {
        vault.close();
    }

    private Restored restore() {
        return vault.backups().restore(file, LedgerChoice.VAULTS_OWN, Progress.NONE);
    }

    @Test
    void restoreIsRefusedWhileAnImportRuns() throws IOException {
        Path notes = Files.writeString(scratch.resolve("notes.md"), "- The kiln is fired on Fridays.\n");
        List<String> outcomes = new ArrayList<>();

        vault.sources().importFrom(notes, ImportOptions.defaults(), (step, done, total) -> {
            if (TestVaults.services(vault).db().importIsRunning()) {
                outcomes.add(CompletableFuture.supplyAsync(this::restore)
                        .handle((restored, fault) -> String.valueOf(fault))
                        .join());
            }
        });

        assertThat(outcomes).isNotEmpty().allMatch(outcome -> outcome.contains("An import is running"));
        assertThat(restore().lost()).isEqualTo(1);
    }
}
