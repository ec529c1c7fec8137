package dev.memwarden.app.desktop.kit.dialog;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Asks the user for files. The system's own dialogs cannot be driven by a test, so tests supply the answers. */
public interface FileDialogs {
    /** Files to read; empty if the user backs out. Patterns look like {@code *.csv}, and none allows any file. */
    List<Path> openMany(String title, String... patterns);

    Optional<Path> open(String title, String... patterns);

    Optional<Path> save(String title, String suggestedName);

    Optional<Path> folder(String title);
}
