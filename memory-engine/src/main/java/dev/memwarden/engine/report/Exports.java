package dev.memwarden.engine.report;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;

/** Writes a document so that the file is whole or untouched, and readable by its owner only. */
final class Exports {
    @FunctionalInterface
    interface Content {
        void writeTo(OutputStream out) throws IOException;
    }

    private Exports() {}

    /** Fails before the work rather than after it, and keeps a slip from replacing one of the vault's own files. */
    static void requireWritable(Path file, Path vault) {
        Path folder = file.toAbsolutePath().getParent();
        if (folder == null || !Files.isDirectory(folder)) {
            throw VaultException.badInput("Could not write the file: its folder does not exist.");
        }
        try {
            if (Files.isSameFile(folder, vault)) {
                throw VaultException.badInput(
                        "Choose a place outside the vault's folder, which holds nothing unencrypted.");
            }
        } catch (IOException e) {
            throw refused(e);
        }
    }

    static void write(Path file, Content content) {
        if (Files.isDirectory(file)) {
            throw VaultException.badInput("That is a folder. Give the name of a file to write.");
        }
        Path partial = file.resolveSibling(".memwarden-" + UUID.randomUUID() + ".part");
        try {
            PrivateFiles.touch(partial);
            try {
                try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(partial))) {
                    content.writeTo(out);
                }
                Files.move(partial, file, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw refused(e);
        }
    }

    private static VaultException refused(IOException cause) {
        return VaultException.badInput("Could not write the file: " + PrivateFiles.describe(cause) + ".");
    }
}
