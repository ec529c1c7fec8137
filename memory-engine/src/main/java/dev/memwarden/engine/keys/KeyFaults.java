package dev.memwarden.engine.keys;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;

/** The errors about a vault's slot file. */
final class KeyFaults {
    static final String FILE_NAME = "keys.json";

    private KeyFaults() {}

    static VaultException damaged(String how) {
        return new VaultException(
                Reason.DAMAGED,
                "The vault's key file, " + FILE_NAME + ", is damaged: " + how
                        + ". Restore a backup, which carries its own copy.");
    }

    static VaultException revoked() {
        return new VaultException(Reason.WRONG_SECRET, "This key has been revoked. Ask an officer for a new one.");
    }
}
