package dev.memwarden.engine.backup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;

/** Checks where a file is about to be written. */
public final class Destinations {
    private static final Set<String> CLUTTER = Set.of(".DS_Store", "desktop.ini", "Thumbs.db", "lost+found");

    private Destinations() {}

    /** Whether a system puts a file of this name into a folder that its user thinks of as empty. */
    public static boolean isClutter(String name) {
        return CLUTTER.contains(name);
    }

    /** Inside the vault's folder a file could replace one of the vault's own, and would be lost along with it. */
    public static void requireOutside(Path file, Path vaultFolder) {
        if (real(file).startsWith(real(vaultFolder))) {
            throw VaultException.badInput("Choose a place outside the vault's own folder.");
        }
    }

    /** Creates a private folder for a vault, refusing one that holds anything but leftovers. */
    public static void claimFolder(Path folder, Predicate<String> isLeftover) {
        boolean taken = Files.exists(folder)
                && (!Files.isDirectory(folder)
                        || Workspace.children(folder, "").stream()
                                .map(child -> String.valueOf(child.getFileName()))
                                .anyMatch(name -> !name.startsWith(Workspace.PREFIX)
                                        && !isClutter(name)
                                        && !isLeftover.test(name)));
        if (taken) {
            throw VaultException.badInput("A vault needs a folder of its own. Choose a new or empty one.");
        }
        try {
            PrivateFiles.createFolder(folder);
        } catch (IOException e) {
            throw PrivateFiles.failure("create the vault's folder", e);
        }
    }

    private static Path real(Path path) {
        Path absolute = path.toAbsolutePath();
        try {
            return absolute.toRealPath();
        } catch (IOException notThereYet) {
            Path parent = absolute.getParent();
            return parent == null
                    ? absolute
                    : real(parent).resolve(absolute.getFileName()).normalize();
        }
    }
}
