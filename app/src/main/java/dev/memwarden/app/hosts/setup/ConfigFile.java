package dev.memwarden.app.hosts.setup;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;

/** One file of a host's configuration, with our edit and the backup that stands beside it while we are connected. */
record ConfigFile(Path path, Edit edit) {
    private interface Step<T> {
        T run() throws IOException;
    }

    Change preview() {
        return guarded(() -> {
            String text = TextFile.read(path).text();
            return Change.between(path, text, edit.apply(text));
        });
    }

    boolean isInPlace() {
        return guarded(() -> edit.isIn(TextFile.read(path).text()));
    }

    /** Reads the file afresh, since its host may have written to it after the preview. */
    void apply() {
        guarded(() -> {
            TextFile file = TextFile.read(path);
            String changed = edit.apply(file.text());
            if (Files.exists(path)) {
                PrivateFiles.replace(backup(), Files.readAllBytes(path));
            }
            Files.createDirectories(path.getParent());
            file.write(path, changed);
            return path;
        });
    }

    /** Gives back the very bytes that were there if only we changed the file, and otherwise keeps all later changes. */
    void revert() {
        guarded(() -> {
            if (Files.exists(path)) {
                TextFile file = TextFile.read(path);
                String original = TextFile.read(backup()).text();
                String reverted =
                        edit.apply(original).equals(file.text()) ? original : edit.revert(file.text(), original);
                if (!Files.exists(backup()) && Set.of("", "{}").contains(reverted.replaceAll("\\s", ""))) {
                    Files.delete(path);
                } else if (!reverted.equals(file.text())) {
                    file.write(path, reverted);
                }
            }
            return Files.deleteIfExists(backup());
        });
    }

    private Path backup() {
        return path.resolveSibling(path.getFileName() + ".memwarden-backup");
    }

    private <T> T guarded(Step<T> step) {
        try {
            return step.run();
        } catch (VaultException e) {
            throw SetupFaults.cannotChange(path, e.getMessage(), e);
        } catch (IOException e) {
            throw SetupFaults.cannotChange(path, PrivateFiles.describe(e), e);
        }
    }
}
