package dev.memwarden.engine.keys;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.backup.Destinations;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.CharBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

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

    /** While the slot file changes, the file holds the earlier key behind the new one, so one of them always works. */
    static void replace(Path file, KeyToken token, Runnable changeSlot) {
        List<KeyToken> both = new ArrayList<>(List.of(token));
        if (Files.isRegularFile(file)) {
            try (Credential earlier = Credential.keyFile(file)) {
                both.addAll(KeyToken.findAll(CharBuffer.wrap(earlier.secret())));
            }
        }
        write(file, both);
        changeSlot.run();
        if (both.size() > 1) {
            write(file, List.of(token));
        }
    }

    private static void write(Path file, List<KeyToken> tokens) {
        String lines = tokens.stream().map(token -> token.line() + "\n").collect(Collectors.joining());
        try {
            Files.createDirectories(Objects.requireNonNull(file.toAbsolutePath().getParent()));
            PrivateFiles.replace(file, Ciphers.utf8(HEADING + lines));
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
