package dev.memwarden.app.cli.ops;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.cli.CliRun;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class OpsCommandsTest {
    @TempDir
    Path scratch;

    private Path vault;
    private String recoveryKey;

    @BeforeEach
    void create() {
        vault = scratch.resolve("v");
        Vault.Created created = Vault.create(vault, TestVaults.passphrase(), TestVaults.options());
        recoveryKey = created.recoveryKey();
        try (Vault open = created.vault()) {
            TestVaults.say(open, "u", "I keep bees.");
        }
    }

    private String file(String name) {
        return scratch.resolve(name).toString();
    }

    @Test
    void healthGivesTheSameFiguresAsJsonAndForPrometheus() {
        JsonNode health = CliRun.on(vault, "health", "--json", "--prometheus", file("m.prom"))
                .exited(0)
                .json();

        assertThat(health.path("pipelineActive").asBoolean()).isTrue();
        assertThat(health.path("outcomes").path("stored").asInt()).isEqualTo(1);
        assertThat(scratch.resolve("m.prom")).content().contains("outcome=\"stored\"} 1\n");
        assertThat(CliRun.on(vault, "health").exited(0).out()).contains("The pipeline is active.", "STORED");
        CliRun.on(vault, "health", "--period", "soon").exited(2);
    }

    @Test
    void damagedVaultIsReportedThenRepairedOrRestored() throws IOException {
        CliRun.on(vault, "chain-head", file("head.json")).exited(0);
        CliRun.on(vault, "backup", file("b")).exited(0);
        Tampering.flipByte(vault.resolve("vault.db"), 300);

        assertThat(CliRun.on(vault, "verify", "--json")
                        .exited(1)
                        .json()
                        .path("problems")
                        .toString())
                .contains("Page 1 ");
        assertThat(CliRun.on(vault, "health", "--json")
                        .exited(5)
                        .json()
                        .path("pipelineActive")
                        .asBoolean(true))
                .isFalse();
        assertThat(CliRun.on(vault, "repair", "--out", file("new"), "--json")
                        .exited(0)
                        .json()
                        .path("memories")
                        .asInt())
                .isEqualTo(1);
        assertThat(CliRun.on(vault, "restore", file("b")).exited(3).err()).contains("The backup is of", "--yes");
        CliRun.on(vault, "restore", file("b"), "--ledger", file("b.ledger"), "--yes")
                .exited(0);
        CliRun.on(vault, "verify", "--head", file("head.json")).exited(0);
        assertThat(CliRun.on(vault, "copies").exited(0).out()).contains("backup", "replaced");
    }

    @Test
    void hostKeyIsForHostsOnlyAndTheRecoveryKeySetsANewPassphrase() {
        CliRun.on(vault, "key", "add-host", "editor", "--user", "u", "--out", file("host.key"))
                .exited(0);
        for (String command : List.of("verify", "health", "key show", "backup " + file("b"))) {
            CliRun.on(vault, (command + " --key-file " + file("host.key")).split(" "))
                    .exited(4);
        }
        String before =
                CliRun.on(vault, "key", "show", "--json").json().path("rawKey").asString();
        CliRun.on(vault, "key", "revoke", "editor", "--rotate").exited(0);
        assertThat(CliRun.on(vault, "key", "show").out().strip())
                .matches("[0-9a-f]{64}")
                .isNotEqualTo(before);

        Map<String, String> recovering = new HashMap<>(CliRun.environment(vault));
        recovering.putAll(Map.of("MEMWARDEN_PASSPHRASE", recoveryKey, "MEMWARDEN_NEW_PASSPHRASE", "fresh words"));
        CliRun.with(recovering, "", "key", "recover").exited(0);

        CliRun.on(vault, "key", "list").exited(4);
        recovering.put("MEMWARDEN_PASSPHRASE", "fresh words");
        assertThat(CliRun.with(recovering, "", "key", "list").exited(0).out()).contains("editor", "Signing key");
    }

    private CliRun as(String passphrase, String next, String... args) {
        Map<String, String> environment = new HashMap<>(CliRun.environment(vault));
        environment.putAll(Map.of("MEMWARDEN_PASSPHRASE", passphrase, "MEMWARDEN_NEW_PASSPHRASE", next));
        return CliRun.with(environment, "", args);
    }

    @Test
    void shortPassphraseIsRefusedWhereverOneIsChosenButStillUnlocks() {
        assertThat(as("seven77", "", "init", "--vault", file("new")).exited(3).err())
                .contains("at least 8");
        assertThat(scratch.resolve("new")).doesNotExist();
        as(TestVaults.PASSPHRASE, "seven77", "key", "add-officer", "Second").exited(3);
        as(TestVaults.PASSPHRASE, "seven77", "key", "passphrase").exited(3);

        Vault.create(scratch.resolve("old"), Credential.passphrase("old".toCharArray()), TestVaults.options())
                .vault()
                .close();
        as("old", "", "list", "--vault", file("old")).exited(0);
    }

    @Test
    void proposalIsListedApprovedAndCarriedOut() {
        CliRun.on(vault, "privacy", "--second-officer", "true").exited(3);

        as(TestVaults.PASSPHRASE, "ledger lantern", "key", "add-officer", "Second")
                .exited(0);
        CliRun.on(vault, "privacy", "--second-officer", "true").exited(0);
        String refusal = as(TestVaults.PASSPHRASE, "third lantern", "key", "add-officer", "Third")
                .exited(4)
                .err();
        String id = CliRun.on(vault, "approval", "list", "--json")
                .exited(0)
                .json()
                .path("id")
                .asString();
        assertThat(refusal).contains("approval approve " + id);

        as(recoveryKey, "", "approval", "approve", id).exited(4);
        as("ledger lantern", "", "approval", "approve", id).exited(0);

        as(TestVaults.PASSPHRASE, "third lantern", "key", "add-officer", "Third")
                .exited(0);
        assertThat(as("third lantern", "", "model").exited(0).out()).contains("fastembed-small");
    }
}
