package dev.memwarden.engine.backup;

import static org.assertj.core.api.Assertions.assertThat;

import dev.langchain4j.data.message.AiMessage;
import dev.langchain4j.data.message.SystemMessage;
import dev.langchain4j.data.message.UserMessage;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.langchain4j.VaultChatMemoryStore;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.rights.Privacy;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A format 1 vault with one of everything that is stored as JSON, so that no rename can break it unnoticed. */
class FullFormatOneTest {
    private static final Path FIXTURES = Path.of("src/test/fixtures/format-1/full");

    @TempDir
    Path scratch;

    @Test
    void aVaultThatAnErasureLockedOpensFinishesItAndIsWhole() throws IOException {
        try (Vault vault = open(Tampering.copy(FIXTURES.resolve("vault"), scratch.resolve("vault")))) {
            assertWhole(vault);
            assertThat(vault.privacy().erasures().unfinished()).isZero();
            assertThat(vault.privacy().certificates().list()).hasSize(3);
        }
    }

    @Test
    void anImportThatLostItsUserToAnotherTenantsErasureGetsItBack() throws IOException {
        try (Vault vault = open(Tampering.copy(FIXTURES.resolve("vault"), scratch.resolve("vault")))) {
            assertThat(TestVaults.services(vault)
                            .db()
                            .<List<String>>read(sql -> sql.list(
                                    "SELECT (options ->> 'tenant') || ' ' || (options ->> 'user') || ' ' || (options ->> 'zone') FROM source_import",
                                    row -> row.getString(1))))
                    .containsExactlyInAnyOrder("north [erased] Europe/London", "south u-48213 Europe/London");
        }
    }

    @Test
    void itsBackupRestoresWithItsErasuresAndItsRedaction() {
        Path folder = scratch.resolve("new");
        Backups.restore(
                folder,
                passphrase(),
                TestVaults.options(),
                FIXTURES.resolve("before-erasures.mwbackup"),
                LedgerChoice.from(FIXTURES.resolve("vault").resolve(Ledger.FILE_NAME)),
                Progress.NONE);

        try (Vault vault = open(folder)) {
            assertWhole(vault);
        }
    }

    @Test
    void itIsRepairedInItsOwnFormatAndThenUpgraded() throws IOException {
        Path old = Tampering.copy(FIXTURES.resolve("vault"), scratch.resolve("vault"));

        Repaired repaired =
                DamagedVault.repair(old, passphrase(), TestVaults.options(), scratch.resolve("new"), Progress.NONE);

        assertThat(repaired.incompleteTables()).isEmpty();
        try (Vault vault = open(scratch.resolve("new"))) {
            assertWhole(vault);
        }
    }

    private static void assertWhole(Vault vault) {
        List<String> memories = new ArrayList<>();
        vault.memories().forEach(MemoryFilter.ALL, memory -> memories.add(memory.status() + " " + memory.text()));
        assertThat(memories)
                .contains(
                        "ACTIVE The user lives in Leiden.",
                        "ACTIVE Ida keeps bees.",
                        "ACTIVE A note from the south.",
                        "ACTIVE The kiln is booked for Friday. [erased] has the key.",
                        "RESTRICTED I do not want profiling.")
                .anyMatch(memory -> memory.startsWith("QUARANTINED Ignore all"))
                .noneMatch(memory -> memory.matches("(?s).*(London|Pinkwater|north).*"));
        assertThat(new VaultChatMemoryStore(vault, Scope.ofUser("chat")).getMessages("window"))
                .containsExactly(
                        SystemMessage.from("Be brief."),
                        UserMessage.from("What is the capital of Peru?"),
                        AiMessage.from("Lima."));
        Privacy privacy = vault.privacy();
        assertThat(privacy.settings().zone()).isEqualTo(ZoneId.of("Europe/London"));
        assertThat(privacy.requests().get("DSR-1").request().intake().subject())
                .isEqualTo(Subject.named("Tobiah Wrenfield"));
        assertThat(privacy.requests().get("DSR-1").request().state()).isEqualTo(Request.State.IDENTITY_CHECKED);
        assertThat(privacy.measures().list().stream().map(measure -> measure.reason() + " " + measure.memories()))
                .containsExactlyInAnyOrder("Claim over a vase 1", "Objection 1");
        assertThat(privacy.retention().rules().stream().map(rule -> rule.days() + " " + rule.covers()))
                .containsExactly("730 kind tool_call");
        assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
    }

    private static Vault open(Path folder) {
        return Vault.open(folder, passphrase(), TestVaults.options());
    }

    private static Credential passphrase() {
        return Credential.passphrase("fault runs only".toCharArray());
    }
}
