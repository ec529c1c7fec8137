package dev.memwarden.app.desktop.operations;

import dev.memwarden.app.desktop.kit.Preferences;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import java.nio.file.Path;

/**
 * Remembers an unlock in the system's real keychain, uses it and forgets it. CI runs it beside a keychain of its own,
 * with an empty folder as its argument.
 */
public final class SystemKeychainCheck {
    private SystemKeychainCheck() {}

    public static void main(String[] args) {
        Path folder = Path.of(args[0], "vault");
        Preferences preferences = new Preferences(Path.of(args[0], "window.properties"));
        VaultOptions options = VaultOptions.defaults().withCheapKeys().withBackground(false);
        Credential passphrase = Credential.passphrase("a passphrase for this check".toCharArray());
        try (Vault vault = Vault.create(folder, passphrase, options).vault()) {
            new Keychain(preferences).remember(vault);
        }
        Keychain keychain = new Keychain(preferences);
        try (Vault vault = Vault.open(folder, keychain.recall(folder).orElseThrow(), options)) {
            keychain.forget(vault);
        }
        if (keychain.recall(folder).isPresent()) {
            throw new AssertionError("The unlock was not forgotten");
        }
    }
}
