package dev.memwarden.engine.models;

import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.CodeSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Where prepared models are looked for: only in the folder that the user chose, if there is one, and else in
 * {@code models} beside the engine's jar or one folder up, and then in the user's cache.
 */
public final class ModelFolders {
    public static final String PROPERTY = "memwarden.models";
    public static final String VARIABLE = "MEMWARDEN_MODELS";

    private ModelFolders() {}

    /** Where a model is put when it is prepared. */
    public static Path destination() {
        // Not after HOME or XDG_CACHE_HOME, which hosts often leave out of our environment.
        return chosen().orElseGet(() -> Path.of(System.getProperty("user.home"), ".cache", "memwarden", "models"));
    }

    static List<Path> searched() {
        List<Path> folders = new ArrayList<>();
        if (chosen().isEmpty()) {
            engineJar().ifPresent(jar -> {
                folders.add(jar.resolveSibling("models"));
                folders.add(jar.resolveSibling("../models").normalize());
            });
        }
        folders.add(destination());
        return folders;
    }

    private static Optional<Path> chosen() {
        return Optional.ofNullable(System.getProperty(PROPERTY, System.getenv(VARIABLE)))
                .filter(folder -> !folder.isBlank())
                .map(folder -> Path.of(folder).toAbsolutePath());
    }

    private static Optional<Path> engineJar() {
        CodeSource source = ModelFolders.class.getProtectionDomain().getCodeSource();
        if (source == null || !source.getLocation().getProtocol().equals("file")) {
            return Optional.empty();
        }
        try {
            return Optional.of(Path.of(source.getLocation().toURI())).filter(Files::isRegularFile);
        } catch (URISyntaxException | IllegalArgumentException notAPath) {
            return Optional.empty();
        }
    }
}
