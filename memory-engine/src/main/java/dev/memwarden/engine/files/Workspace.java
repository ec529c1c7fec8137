package dev.memwarden.engine.files;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A private folder inside the vault's, on the same disk, for a database that is being built. Closing deletes it. */
public final class Workspace implements AutoCloseable {
    public static final String PREFIX = "work-";

    private final Path folder;

    private Workspace(Path folder) {
        this.folder = folder;
    }

    public static Workspace in(Path vaultFolder) {
        Path folder = vaultFolder.resolve(PREFIX + ProcessHandle.current().pid() + "-" + Ids.random());
        try {
            PrivateFiles.createFolder(folder);
        } catch (IOException e) {
            throw PrivateFiles.failure("write in the vault's folder", e);
        }
        return new Workspace(folder);
    }

    /** Deletes what processes that have since died left behind. */
    public static void sweep(Path vaultFolder) {
        for (Path folder : children(vaultFolder, PREFIX)) {
            String pid = String.valueOf(folder.getFileName()).split("-", -1)[1];
            if (!pid.matches("\\d{1,18}")
                    || ProcessHandle.of(Long.parseLong(pid)).isEmpty()) {
                delete(folder);
            }
        }
    }

    public Path folder() {
        return folder;
    }

    public Path resolve(String name) {
        return folder.resolve(name);
    }

    @Override
    public void close() {
        delete(folder);
    }

    public static List<Path> children(Path folder, String prefix) {
        try (Stream<Path> all = Files.list(folder)) {
            return all.filter(child -> String.valueOf(child.getFileName()).startsWith(prefix))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        } catch (IOException e) {
            throw PrivateFiles.failure("read the vault's folder", e);
        }
    }

    /** Deletes a file or a whole folder. It follows no link. */
    public static void delete(Path path) {
        try {
            PrivateFiles.deleteTree(path);
        } catch (IOException e) {
            throw PrivateFiles.failure("delete a copy of the vault", e);
        }
    }

    /** Whether a folder of this name is one, which a crash may have left. */
    public static boolean isWorkspace(String name) {
        return name.startsWith(PREFIX);
    }
}
