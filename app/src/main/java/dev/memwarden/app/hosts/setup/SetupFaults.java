package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import java.nio.file.Path;

/** Faults in a host's files. Their messages name the file, so they are shown to the user and never recorded. */
final class SetupFaults {
    private SetupFaults() {}

    static VaultException cannotChange(Path file, String cause, Exception origin) {
        String message = "Cannot change " + file + ": " + cause + ". Put that right and try again.";
        return new VaultException(VaultException.Reason.BAD_INPUT, message, origin);
    }
}
