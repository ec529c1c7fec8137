package dev.memwarden.engine.index;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIf;
import org.junit.jupiter.api.io.TempDir;

@EnabledIf(
        value = "dev.memwarden.engine.models.Encoder#isInstalled",
        disabledReason = "The build could not get Granite")
class ModelChangeTest {
    private static final Scope INES = Scope.ofUser("ines");

    @TempDir
    Path folder;

    @Test
    void aNewVaultIsMultilingualAndKeepsItsModel() {
        try (Vault vault = TestVaults.open(folder, TestVaults.standardOptions())) {
            TestVaults.say(vault, "ines", "Unser Hund schläft unter dem Klavier.");
            TestVaults.say(vault, "ines", "The invoice is due in March.");
            assertThat(vault.health().probe().problem()).isEmpty();
        }
        try (Vault vault = TestVaults.open(folder)) {
            assertThat(vault.recall().model()).startsWith("granite");
            assertThat(best(vault, "Where does the dog sleep?").memory().text()).contains("Klavier");
        }
    }

    @Test
    void recallKeepsItsOldModelUntilAChangeIsResumedAndDone() {
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "ines", "Our dog sleeps under the piano.");
            for (int note = 0; note < 59; note++) {
                TestVaults.say(vault, "ines", "Invoice " + note);
            }
            Progress stopping = (step, done, total) -> {
                if (done > 0) {
                    throw new VaultException(VaultException.Reason.CANCELLED, "Cancelled.");
                }
            };
            assertThatThrownBy(() -> vault.recall().changeEmbedder("Granite", stopping))
                    .hasMessage("Cancelled.");
        }
        try (Vault vault = TestVaults.open(folder, TestVaults.standardOptions());
                Vault host = TestVaults.open(folder)) {
            assertThat(vault.warnings()).singleElement().asString().contains("50 of 60", "--resume");
            assertThat(vault.recall().model()).isEqualTo(Embedder.BUNDLED);
            assertThat(best(host, "Where does the puppy rest?").memory().text()).contains("piano");
            TestVaults.say(host, "ines", "The ferry leaves at dawn.");
            assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();

            assertThat(vault.recall().resumeModelChange(Progress.NONE)).isEqualTo(61);

            assertThat(vault.recall().modelChange()).isEmpty();
            assertThat(host.recall().model()).startsWith("granite");
            assertThat(best(host, "Где спит собака?").memory().text()).contains("piano");
            assertThat(vault.integrity().verify(Progress.NONE).problems()).isEmpty();
            assertThat(TestVaults.services(vault).db().<Boolean>read(sql -> sql.exists("SELECT 1 FROM next_vector")))
                    .isFalse();
        }
    }

    private static Hit best(Vault vault, String question) {
        return vault.recall().search(INES, Query.of(question)).get(0);
    }
}
