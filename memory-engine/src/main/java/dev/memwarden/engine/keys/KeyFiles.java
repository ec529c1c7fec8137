package dev.memwarden.engine.keys;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.backup.Destinations;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Writes hosts' key files. */
final class KeyFiles {
    private static final String HEADING = "# A Memwarden host key. Whoever can read this file can open the vault.\n";

    private KeyFiles() {}

    /** A slip of the hand must not cost another file, so only an earlier key file is written over. */
    static void requireWritable(Path file, Path vaultFolder) {
        Destinations.requireOutside(file, vaultFolder);
        if (Files.isDirectory(file) || (file.toFile().length() > 0 && !holdsKey(file))) {
            throw VaultException.badInput("Something else is already there. Choose another name for the key file.");
        }
    }

    static void write(Path file, KeyToken token) {
        try {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            PrivateFiles.replace(file, Ciphers.utf8(HEADING + token.line() + "\n"));
        } catch (IOException e) {
            throw VaultException.badInput("Could not write the key file: " + PrivateFiles.describe(e) + ".");
        }
    }

    private static boolean holdsKey(Path file) {
        try (Credential content = Credential.keyFile(file)) {
            return !KeySlots.claimedSlot(content).isEmpty();
        }
    }
}
