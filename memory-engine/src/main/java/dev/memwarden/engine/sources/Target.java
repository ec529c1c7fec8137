package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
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
record Target(String id, SourceInfo.Kind kind, String location, ImportOptions options) {
    /** What an erasure leaves in a stored path or option that named the person. */
    static final String ERASED = "[erased]";

    static Target of(Engine engine, SourceInfo.Kind kind, String location, ImportOptions options) {
        return new Target(engine.sources().idOf(Texts.word(kind), identity(kind, location)), kind, location, options);
    }

    /** The one spelling of a path, so that it is the same source from any working folder. */
    static String locationOf(Path path) {
        try {
            return path.toRealPath().toString();
        } catch (IOException missingOrPipe) {
            return path.toAbsolutePath().normalize().toString();
        }
    }

    /** If an erasure has blanked part of the path, finds it again among the files there: the id is its keyed hash. */
    Target located(Engine engine) {
        if (kind == SourceInfo.Kind.POSTGRES || !location.contains(ERASED)) {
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
                .map(path -> of(engine, kind, path.toString(), options))
                .filter(found -> found.id.equals(id))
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

    String sourceOf(Engine engine, Part part) {
        return sourceOf(engine, part.name());
    }

    String sourceOf(Engine engine, String file) {
        return engine.sources().idOf(Texts.word(kind), nameOf(file));
    }

    private static Stream<Path> children(Path folder) {
        return Stream.ofNullable(folder.toFile().list()).flatMap(Arrays::stream).map(folder::resolve);
    }

    private static String identity(SourceInfo.Kind kind, String location) {
        return kind == SourceInfo.Kind.POSTGRES ? PostgresAddress.identity(location) : location;
    }
}
