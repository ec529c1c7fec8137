package dev.memwarden.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class SharedVaultTest {
    private static final int INCREMENTS = 150;

    @TempDir
    Path folder;

    /** The other process: counts up once for each line that it is sent. */
    public static void main(String[] args) throws IOException {
        try (Vault vault = TestVaults.open(Path.of(args[0]));
                BufferedReader requests =
                        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8))) {
            System.out.println("open");
            while (requests.readLine() != null) {
                countUp(vault);
                System.out.println("done " + TestVaults.services(vault).db().generation());
            }
        }
    }

    @Test
    @Timeout(120)
    void twoProcessesLoseNoUpdateAndStepAsideForEachOther() throws Exception {
        try (Vault vault = TestVaults.open(folder)) {
            String java =
                    Path.of(System.getProperty("java.home"), "bin", "java").toString();
            Process other = new ProcessBuilder(
                            java,
                            "-XX:TieredStopAtLevel=1",
                            "-cp",
                            System.getProperty("java.class.path"),
                            getClass().getName(),
                            folder.toString())
                    .redirectError(ProcessBuilder.Redirect.DISCARD)
                    .start();
            try (PrintWriter requests = new PrintWriter(other.outputWriter(StandardCharsets.UTF_8), true)) {
                BufferedReader replies = other.inputReader(StandardCharsets.UTF_8);
                assertThat(replies.readLine()).isEqualTo("open");
                requests.println();
                countUp(vault);
                assertThat(replies.readLine()).isEqualTo("done 0");

                // The WAL goes only once every connection of every process has closed.
                assertThat(TestVaults.services(vault)
                                .db()
                                .<Boolean>exclusively(() -> Files.exists(folder.resolve("vault.db-wal"))))
                        .isFalse();
                requests.println();
                assertThat(replies.readLine()).startsWith("done").isNotEqualTo("done 0");
            }
            assertThat(other.waitFor()).isZero();
            assertThat(TestVaults.services(vault).db().<Optional<String>>read(sql -> Settings.get(sql, "test.count")))
                    .contains("" + 3 * INCREMENTS);
        }
    }

    @Test
    void anInterruptedThreadNeitherFailsNorDropsTheLocks() {
        try (Vault vault = TestVaults.open(folder);
                Vault second = TestVaults.open(folder)) {
            Thread.currentThread().interrupt();
            countUp(vault);
            assertThat(Thread.interrupted()).isTrue();
            countUp(second);

            assertThat(TestVaults.services(second).db().<Optional<String>>read(sql -> Settings.get(sql, "test.count")))
                    .contains("" + 2 * INCREMENTS);
        }
    }

    private static void countUp(Vault vault) {
        for (int i = 0; i < INCREMENTS; i++) {
            // Read and write are separate transactions, so only the lock keeps an update from being lost.
            Database database = TestVaults.services(vault).db();
            database.maintain(locked -> {
                int count = Integer.parseInt(Settings.get(locked, "test.count").orElse("0"));
                database.run(sql -> Settings.put(sql, "test.count", Integer.toString(count + 1)));
                return count;
            });
        }
    }
}
