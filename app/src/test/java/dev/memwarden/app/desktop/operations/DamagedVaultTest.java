package dev.memwarden.app.desktop.operations;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.kit.PageId;
import dev.memwarden.app.desktop.testing.WindowTest;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The two ways out that the unlock screen offers for a vault that will not open. */
class DamagedVaultTest extends WindowTest {
    @BeforeEach
    void failToUnlock() throws IOException {
        Path folder = scratch.resolve("v");
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "u", "I keep bees.");
            vault.backups().write(scratch.resolve("b.mwbackup"), Progress.NONE);
            TestVaults.say(vault, "u", "Said after the backup.");
        }
        Tampering.flipByte(folder.resolve("vault.db"), 200);
        act(() -> window.start(folder));
        unlock();
    }

    private void unlock() {
        type("Passphrase", TestVaults.PASSPHRASE);
        click("Unlock");
    }

    private String memoriesAfterClosing() {
        assertFinished();
        click("Close");
        unlock();
        go(PageId.MEMORIES);
        return shown();
    }

    @Test
    void backupIsRestoredAfterAWrongPassphraseIsRefused() {
        answerFileDialog(scratch.resolve("b.mwbackup"));
        click("Restore a backup…");
        type("Passphrase or recovery key", "not the one");
        click("Continue");
        assertThat(shown()).contains("Wrong passphrase");

        type("Passphrase or recovery key", TestVaults.PASSPHRASE);
        click("Continue");
        assertThat(shown()).contains("cannot be counted");
        assertFinished();
        click("Restore");

        assertThat(shown()).contains("holds 1 memory", "as they were at the time of the backup");
        assertThat(memoriesAfterClosing()).contains("I keep bees.").doesNotContain("Said after the backup.");
    }

    @Test
    void whatIsReadableIsSalvagedIntoANewVault() {
        answerFileDialog(scratch.resolve("new"));
        click("Salvage what is readable…");
        type("Passphrase or recovery key", TestVaults.PASSPHRASE);
        click("Repair");

        assertThat(shown()).contains("Salvaged 2 memories", "The new vault verifies.");
        assertThat(memoriesAfterClosing()).contains("I keep bees.", "Said after the backup.");
    }
}
