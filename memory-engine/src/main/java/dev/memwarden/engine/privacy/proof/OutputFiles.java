package dev.memwarden.engine.privacy.proof;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Writes the documents that leave the vault: whole or not at all, and readable by their owner only. */
public final class OutputFiles {
    private OutputFiles() {}

    /** Refuses a place where no file can be written, so that a caller can ask before it does something irreversible. */
    public static void requireWritable(Path file) {
        Path folder = file.toAbsolutePath().getParent();
        if (Files.isDirectory(file)) {
            throw VaultException.badInput("That is a folder. Give the name of a file to write.");
        }
        if (folder == null || !Files.isDirectory(folder) || !Files.isWritable(folder)) {
            throw VaultException.badInput("The folder for the file does not exist, or cannot be written to.");
        }
    }

    public static void write(Path file, String text) {
        requireWritable(file);
        try {
            PrivateFiles.replace(file, text.getBytes(StandardCharsets.UTF_8));
        } catch (IOException e) {
            throw VaultException.badInput("Could not write the file: " + PrivateFiles.describe(e) + ".");
        }
    }
}
