package dev.memwarden.engine.files;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Checks the folder in which something is about to be written. */
public final class Destinations {
    private static final Set<String> CLUTTER = Set.of(".DS_Store", "desktop.ini", "Thumbs.db", "lost+found");
    private static final Set<String> VAULT_FILES = Set.of("vault.db", "keys.json", "erasures.ledger", "vault.lock");

    private Destinations() {}

    /** Whether a system puts a file of this name into a folder that its user thinks of as empty. */
    public static boolean isClutter(String name) {
        return CLUTTER.contains(name);
    }

    /** At any depth in any vault's folder, a file could replace one of the vault's own, and would be lost with it. */
    public static void requireOutsideVaults(Path path) {
        for (Path folder = real(path); folder != null; folder = folder.getParent()) {
            // One such name alone may be another program's, while a damaged vault may lack some.
            if (VAULT_FILES.stream().map(folder::resolve).filter(Files::exists).count() > 1) {
                throw VaultException.badInput("That is in a vault's folder. Choose a place outside the vault.");
            }
        }
    }

    /** Creates a private folder for a vault, refusing one that holds anything but leftovers. */
    public static void claimFolder(Path folder, Predicate<String> isLeftover) {
        try {
            if (Files.exists(folder) && !(Files.isDirectory(folder) && holdsOnly(folder, isLeftover))) {
                throw VaultException.badInput("A vault needs a folder of its own. Choose a new or empty one.");
            }
            PrivateFiles.createFolder(folder);
        } catch (IOException e) {
            throw PrivateFiles.failure("create the vault's folder", e);
        }
    }

    /** The path with its links followed, as far as it exists. */
    public static Path real(Path path) {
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

    private static boolean holdsOnly(Path folder, Predicate<String> isLeftover) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.map(child -> String.valueOf(child.getFileName()))
                    .allMatch(isLeftover.or(Destinations::isClutter));
        }
    }
}
