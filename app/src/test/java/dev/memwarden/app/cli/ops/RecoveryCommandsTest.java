package dev.memwarden.app.cli.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** What a script can count on from verify, backup and restore when things have gone wrong. */
class RecoveryCommandsTest {
    @TempDir
    static Path sound;

    @TempDir
    Path scratch;

    private Path vault;

    @BeforeAll
    static void backUpAndThenErase() {
        Path vault = sound.resolve("v");
        try (Vault open = TestVaults.open(vault)) {
            TestVaults.say(open, "stays", "I keep bees.");
            TestVaults.say(open, "leaves", "I row on Sundays.");
        }
        CliRun.on(vault, "backup", backup()).exited(0);
        CliRun.on(vault, "erase", "--user-id", "leaves", "--yes").exited(0);
        CliRun.on(vault, "ledger", "export", ledger()).exited(0);
    }

    @BeforeEach
    void copy() throws IOException {
        vault = Tampering.copy(sound.resolve("v"), scratch.resolve("v"));
    }

    private static String backup() {
        return sound.resolve("backup").toString();
    }

    private static String ledger() {
        return sound.resolve("ledger").toString();
    }

    private static String listed(Path vault) {
        CliRun.on(vault, "verify").exited(0);
        return CliRun.on(vault, "list", "--json").exited(0).out();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "UPDATE memory SET importance = -7, trust = 9, user = ''",
                "UPDATE memory SET seal = 'text', created_at = 'noon', origin = x'00'",
                "UPDATE audit SET hash = '' WHERE number = (SELECT max(number) FROM audit)",
                "DELETE FROM audit",
                "DELETE FROM suppressed",
                "UPDATE certificate SET document = '{}'",
                "UPDATE ledger_entry SET body = '['",
                "UPDATE index_entry SET traits = x'', codes = x'01'",
                "DROP TABLE finding",
                "DROP TABLE table_seal",
                "DROP TABLE audit",
                "PRAGMA user_version = 0"
            })
    void verifyNamesAnyChangeMadeWithTheRawKeyAndARestoreUndoesIt(String statement) {
        Tampering.withRawKey(vault, statement);

        JsonNode found = CliRun.on(vault, "verify", "--json").exited(1).json();

        assertThat(found.path("ok").asBoolean(true)).isFalse();
        assertThat(found.path("problems")).isNotEmpty();
        CliRun.on(vault, "restore", backup(), "--yes").exited(0);
        assertThat(listed(vault)).contains("bees").doesNotContain("Sundays");
    }

    @Test
    void repairPutsRemovedSuppressionsBackFromTheLedger() {
        Tampering.withRawKey(vault, "DELETE FROM suppressed");

        CliRun.on(vault, "repair", "--out", scratch.resolve("new").toString()).exited(0);

        try (Vault repaired = TestVaults.open(scratch.resolve("new"))) {
            assertThat(TestVaults.write(repaired, Draft.turn("user", "Back.").withScope(Scope.ofUser("leaves"))))
                    .isInstanceOf(WriteResult.Suppressed.class);
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"missing", "empty", "initialised", "without its ledger"})
    void folderWithNoLedgerIsRefusedUntilOneIsGiven(String state) throws IOException {
        Path target = state.equals("without its ledger") ? vault : scratch.resolve("new");
        switch (state) {
            case "empty" -> Files.createFile(Files.createDirectory(target).resolve(".DS_Store"));
            case "initialised" -> TestVaults.open(target).close();
            default -> Files.deleteIfExists(target.resolve("erasures.ledger"));
        }

        assertThat(CliRun.on(target, "restore", backup(), "--yes").exited(3).err())
                .contains("--ledger", "--without-ledger");
        CliRun.on(target, "restore", backup(), "--yes", "--ledger", backup()).exited(3);
        CliRun.on(target, "restore", backup(), "--yes", "--ledger", ledger(), "--json")
                .exited(0);

        assertThat(listed(target)).contains("bees").doesNotContain("Sundays");
    }

    @Test
    void withoutALedgerTheErasedComeBackOnANewMachine() {
        Path target = scratch.resolve("new");

        CliRun.on(target, "restore", backup(), "--yes", "--without-ledger").exited(0);

        assertThat(listed(target)).contains("bees", "Sundays");
    }

    @Test
    void unsoundBackupIsRefusedInputAndChangesNothing() throws IOException {
        byte[] whole = Files.readAllBytes(Path.of(backup()));
        byte[] before = Files.readAllBytes(vault.resolve("vault.db"));
        Path file = scratch.resolve("unsound");
        for (int length : List.of(0, 100, whole.length / 2, whole.length - 1)) {
            Files.write(file, Arrays.copyOf(whole, length));
            CliRun.on(vault, "restore", file.toString(), "--yes").exited(3);
        }
        for (int position : List.of(100, whole.length / 2, whole.length - 600)) {
            Tampering.flipByte(Files.write(file, whole), position);
            CliRun.on(vault, "restore", file.toString(), "--yes").exited(3);
        }

        assertThat(vault.resolve("vault.db")).hasBinaryContent(before);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void missingOrDamagedModelIsNamedWhileSearchAndErasureWork(boolean present) throws IOException {
        if (present) {
            Files.writeString(scratch.resolve("house.onnx"), "not a model");
        }
        String config = Files.writeString(scratch.resolve("c.yaml"), "provider: {embeddings: {model: house.onnx}}")
                .toString();

        CliRun recall = CliRun.on(vault, "recall", "bees", "--user", "stays", "--config", config)
                .exited(0);
        CliRun health = CliRun.on(vault, "health", "--json", "--config", config).exited(5);

        assertThat(recall.out()).contains("I keep bees.");
        assertThat(recall.err()).contains("house.onnx");
        assertThat(health.json().path("problem").asString()).contains("house.onnx");
        CliRun.on(vault, "backup", scratch.resolve("b").toString(), "--config", config)
                .exited(0);
        CliRun.on(vault, "restore", backup(), "--config", config, "--yes").exited(0);
        CliRun.on(vault, "erase", "--user-id", "stays", "--yes", "--config", config)
                .exited(0);
        assertThat(listed(vault)).doesNotContain("bees");
    }

    @Test
    void hostKeyIsRefusedByEveryCommandForPeople() throws IOException {
        String key = scratch.resolve("host.key").toString();
        CliRun.on(vault, "key", "add-host", "editor", "--user", "stays", "--out", key)
                .exited(0);
        Path input = Files.writeString(scratch.resolve("in.jsonl"), "{\"content\": \"Hello.\"}");
        Map<String, String> files =
                Map.of("IN", input.toString(), "OUT", scratch.resolve("out").toString(), "BACKUP", backup());

        for (String command : List.of(
                "list",
                "recall bees --user stays",
                "context bees --user stays",
                "import IN",
                "consolidate",
                "scan",
                "erase --user-id stays --yes",
                "report --out OUT",
                "ledger export OUT",
                "restore BACKUP",
                "repair --out OUT",
                "chain-head OUT",
                "copies",
                "key list",
                "key rotate",
                "key add-host other --out OUT")) {
            String[] words = Stream.concat(Stream.of(command.split(" ")), Stream.of("--key-file", key))
                    .map(word -> files.getOrDefault(word, word))
                    .toArray(String[]::new);
            assertThat(CliRun.on(vault, words).exited(4).out()).as(command).isEmpty();
        }
        assertThat(scratch.resolve("out")).doesNotExist();
    }
}
