package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Part;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.text.Texts;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * What the officer pointed at, and how to read it.
 *
 * @param location a path, or a server's address without its password
 */
public record Target(String id, SourceInfo.Kind kind, String location, ImportOptions options, SourceRegistry registry) {
    /** What an erasure leaves in a stored path or option that named the person. */
    static final String ERASED = "[erased]";

    /** The one spelling of a path, so that it is the same source from any working folder. */
    static String locationOf(Path path) {
        try {
            return path.toRealPath().toString();
        } catch (IOException missingOrPipe) {
            return path.toAbsolutePath().normalize().toString();
        }
    }

    boolean isServer() {
        return kind == SourceInfo.Kind.POSTGRES;
    }

    /** If an erasure has blanked part of the path, finds it again among the files there: the id is its keyed hash. */
    Target located() {
        if (isServer() || !location.contains(ERASED)) {
            return this;
        }
        Path blanked = Path.of(location);
        Stream<Path> candidates = Stream.of(Objects.requireNonNull(blanked.getRoot()));
        for (Path name : blanked) {
            candidates = name.toString().contains(ERASED)
                    ? candidates.flatMap(Target::children)
                    : candidates.map(folder -> folder.resolve(name));
        }
        return candidates
                .map(Path::toString)
                .filter(path -> registry.idOf(Texts.word(kind), path).equals(id))
                .map(path -> new Target(id, kind, path, options, registry))
                .findFirst()
                .orElse(this);
    }

    /** The name under which a part is registered as a source. */
    String nameOf(Part part) {
        return nameOf(part.name());
    }

    String nameOf(String file) {
        return file.isEmpty() ? location : location + "/" + file;
    }

    String sourceOf(Part part) {
        return sourceOf(part.name());
    }

    String sourceOf(String file) {
        return registry.idOf(Texts.word(kind), nameOf(file));
    }

    /** Adds the part to the vault's sources, if it is new, and returns its id. */
    String register(Part part) {
        return registry.register(Texts.word(kind), nameOf(part));
    }

    private static Stream<Path> children(Path folder) {
        return Stream.ofNullable(folder.toFile().list()).flatMap(Arrays::stream).map(folder::resolve);
    }
}
