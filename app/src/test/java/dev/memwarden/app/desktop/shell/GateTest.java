package dev.memwarden.app.desktop.shell;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.app.desktop.testing.WindowTest;
import javafx.scene.control.Label;
import javafx.scene.input.KeyCode;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class GateTest extends WindowTest {
    private static final String PASSPHRASE = "four plain little words";

    private String recoveryKey;

    @BeforeEach
    void goThroughFirstRun() {
        act(() -> window.start(scratch.resolve("Acme")));
        assertFinished();
        click("Create a vault");
        type("Passphrase", PASSPHRASE);
        type("Repeat the passphrase", "something else");
        press(KeyCode.ENTER);
        assertThat(shown()).contains("The two passphrases differ.");
        assertFinished();
        type("Repeat the passphrase", PASSPHRASE);
        press(KeyCode.ENTER);
        recoveryKey = find("Recovery key", Label.class).getText();
        click("Open the vault");
        assertThat(shown()).contains("That is not the last group");
        assertFinished();
        type("Last group of the key", recoveryKey.substring(recoveryKey.lastIndexOf('-') + 1));
        click("Open the vault");
    }

    @Test
    void aLockedVaultOpensAgainOnlyWithItsPassphrase() {
        snapshot("shell");
        press(KeyCode.SHORTCUT, KeyCode.L);
        type("Passphrase", "not the passphrase");
        press(KeyCode.ENTER);
        assertThat(shown()).contains("is locked").doesNotContain("Overview");
        snapshot("unlock");
        type("Passphrase", PASSPHRASE);
        press(KeyCode.ENTER);
        assertThat(shown()).contains("Overview", "Unlocked as officer");
    }
}
