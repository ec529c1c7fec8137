package dev.memwarden.app.desktop.operations;

import dev.memwarden.app.desktop.kit.Preferences;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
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
            new OperationsModel(vault).remember(new Keychain(preferences));
        }
        Keychain keychain = new Keychain(preferences);
        Credential remembered = keychain.recall(folder).orElseThrow();
        try (Vault vault = Vault.open(folder, remembered, options)) {
            if (!new OperationsModel(vault).forget(keychain, passphrase)
                    || keychain.stored(folder).isPresent()) {
                throw new AssertionError("The keychain still holds the secret");
            }
        }
        try {
            Vault.open(folder, remembered, options).close();
            throw new AssertionError("The forgotten secret still opens the vault");
        } catch (VaultException refused) {
            if (refused.reason() != VaultException.Reason.WRONG_SECRET) {
                throw refused;
            }
        }
    }
}
