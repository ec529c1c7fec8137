package dev.memwarden.app.cli.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryCommandsTest {
    @TempDir
    Path scratch;

    private Path vault;

    @BeforeEach
    void createVault() {
        vault = scratch.resolve("vault");
        TestVaults.open(vault).close();
    }

    @Test
    void initPrintsARecoveryKeyThatOpensTheVaultAndNeverOverwrites() throws IOException {
        Path other = scratch.resolve("other");
        String key = CliRun.on(other, "init", "--json")
                .exited(0)
                .json()
                .path("recoveryKey")
                .asString();
        Path keyFile = Files.writeString(scratch.resolve("recovery.txt"), key + "\r\n");

        CliRun.with(Map.of(), "", "list", "--vault", other.toString(), "--key-file", keyFile.toString())
                .exited(0);
        assertThat(CliRun.on(other, "init").exited(3).err()).contains("already holds a vault");
    }

    @Test
    void eachKindOfFailureHasItsStatusAndLeavesStandardOutputEmpty() throws IOException {
        String folder = vault.toString();
        Path settings =
                Files.writeString(scratch.resolve("memory_config.yaml"), "provider:\n  storage: {wal_mode: false}\n");

        List<CliRun> runs = List.of(
                CliRun.on(vault, "list", "--json", "--tier", "lunar").exited(2),
                CliRun.on(vault, "lists").exited(2),
                CliRun.on(vault, "list", "--json", "--config", settings.toString())
                        .exited(3),
                CliRun.with(Map.of(), "", "list", "--json", "--vault", folder).exited(4),
                CliRun.with(Map.of("MEMWARDEN_PASSPHRASE", "something else"), "", "list", "--json", "--vault", folder)
                        .exited(4),
                CliRun.on(scratch.resolve("nowhere"), "list", "--json").exited(4));

        assertThat(runs).allSatisfy(run -> assertThat(run.out()).isEmpty());
        assertThat(runs.get(1).err()).contains("memwarden list");
        assertThat(runs.get(2).err()).contains("line 2");
    }

    @Test
    void theVaultComesFromTheOptionThenTheVariableThenTheSettings() throws IOException {
        Path settings =
                Files.writeString(scratch.resolve("memory_config.yaml"), "provider: {storage: {path: vault.db}}");
        String config = settings.toString();
        Path nowhere = scratch.resolve("nowhere");

        CliRun.with(Map.of("MEMWARDEN_PASSPHRASE", TestVaults.PASSPHRASE), "", "list", "--config", config)
                .exited(0);
        CliRun.on(nowhere, "list", "--config", config).exited(4);
        CliRun.on(nowhere, "list", "--vault", vault.toString()).exited(0);
    }

    @Test
    void anOfficersEditsShowInTheListWithTheirReasons() {
        String id = idOf(CliRun.on(
                vault, "memory", "add", "The café opens at 8.", "--user", "u", "--reason", "Asked", "--json"));
        String next =
                idOf(CliRun.on(vault, "memory", "correct", id, "The café opens at 9.", "--reason", "Typo", "--json"));
        CliRun.on(vault, "memory", "restrict", next, "--reason", "Disputed").exited(0);

        assertThat(CliRun.on(vault, "list", "--match", "CAFE", "--json").jsonLines())
                .extracting(
                        memory -> memory.path("status").asString(),
                        memory -> memory.path("origin").asString())
                .containsExactly(tuple("superseded", "officer"), tuple("restricted", "officer"));
        assertThat(CliRun.on(vault, "list", "--user", "other", "--json").out()).isEmpty();
        assertThat(CliRun.on(vault, "memory", "show", next).out()).contains("Typo", "Disputed");
    }

    @Test
    void memoryTextCannotSteerTheTerminal() {
        String text = "Plain \033[2J text \u009B \u202E here";
        CliRun.on(vault, "memory", "add", text, "--reason", "Test").exited(0);

        assertThat(CliRun.on(vault, "list").out())
                .contains("[U+001B]", "[U+202E]")
                .doesNotContain("\033");
        CliRun json = CliRun.on(vault, "list", "--json");
        assertThat(json.out()).doesNotContain("\033", "\u009B", "\u202E");
        assertThat(json.json().path("text").asString()).isEqualTo(text);
    }

    @Test
    void workingMemoryIsReachable() throws IOException {
        String state = Files.writeString(scratch.resolve("state.json"), "{\"step\": 1}", StandardCharsets.UTF_16)
                .toString();
        String skill = Files.writeString(
                        scratch.resolve("SKILL.md"), "---\nname: brew-tea\ndescription: Brew green tea.\n---\nSteep.")
                .toString();

        CliRun.on(vault, "block", "append", "human", "Likes tea.").exited(0);
        CliRun.on(vault, "block", "replace", "human", "tea", "green tea").exited(0);
        CliRun.on(
                        vault,
                        "checkpoint",
                        "fork",
                        idOf(CliRun.on(vault, "checkpoint", "save", "main", state, "--json")),
                        "side")
                .exited(0);
        CliRun.on(vault, "skill", "add", skill).exited(0);
        CliRun.on(
                        vault,
                        "episode",
                        "add",
                        "--action",
                        "boil green tea",
                        "--error",
                        "bitter",
                        "--correction",
                        "use 80 degrees")
                .exited(0);

        assertThat(CliRun.on(vault, "block", "list").out()).contains("Likes green tea.");
        assertThat(CliRun.on(vault, "checkpoint", "resume", "side").out()).contains("{\"step\": 1}");
        assertThat(CliRun.on(vault, "skill", "match", "brew some green tea").out())
                .contains("brew-tea");
        assertThat(CliRun.on(vault, "episode", "before", "boil tea").out()).contains("bitter");
    }

    private static String idOf(CliRun run) {
        return run.exited(0).json().path("memory").path("id").asString();
    }
}
