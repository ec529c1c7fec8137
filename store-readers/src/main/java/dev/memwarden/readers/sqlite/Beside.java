package dev.memwarden.readers.sqlite;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Finds the files that a program keeps near a source. */
public final class Beside {
    private static final int LEVELS = 3;

    private Beside() {}

    /** The source itself, or a folder shortly above it, whose name matches. */
    public static Optional<Path> folderNamed(Path source, String pattern) {
        return Stream.iterate(source, Objects::nonNull, Path::getParent)
                .limit(LEVELS)
                .filter(folder -> String.valueOf(folder.getFileName()).matches(pattern))
                .findFirst();
    }

    /** What a folder holds under a name that matches; nothing if there is no such folder. */
    public static Stream<Path> files(Path folder, String pattern) {
        return Stream.ofNullable(folder.normalize().toFile().list())
                .flatMap(Arrays::stream)
                .filter(name -> name.matches(pattern))
                .sorted()
                .map(folder.normalize()::resolve);
    }
}
