package dev.memwarden.readers.mem0;

import dev.memwarden.readers.input.Input;
import dev.memwarden.readers.input.SqliteFiles;
import dev.memwarden.readers.qdrant.Qdrant;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/** Where Mem0 keeps the parts of one memory: its store, its entities and its history. */
final class Mem0Files {
    private static final List<String> NAMES =
            List.of("vector_store.db", "vector_store_entities.db", "history.db", "memory.db");
    private static final String POINTS = "storage.sqlite";
    private static final String COLLECTIONS = "collection";
    private static final String ENTITIES = "_entities";

    private Mem0Files() {}

    /** Those that lie beside the file. */
    static List<Path> beside(Path file) {
        return Qdrant.rootOf(file)
                .map(root -> besideCollection(file, root))
                .orElseGet(() -> besideFile(file))
                .distinct()
                .filter(other -> !other.equals(file)
                        && Files.isRegularFile(other)
                        && Input.of(other).startsWith(SqliteFiles.MAGIC))
                .toList();
    }

    private static Stream<Path> besideCollection(Path file, Path root) {
        String own = file.getName(file.getNameCount() - 2).toString();
        return Stream.of(
                root.resolve(COLLECTIONS).resolve(otherOf(own)).resolve(POINTS),
                root.resolve("history.db"),
                root.resolveSibling("history.db"));
    }

    private static Stream<Path> besideFile(Path file) {
        String own = String.valueOf(file.getFileName()).replaceFirst("\\.db$", "");
        Stream<Path> files =
                Stream.concat(NAMES.stream(), Stream.of(otherOf(own) + ".db")).map(file::resolveSibling);
        Path folder = file.resolveSibling(".").normalize();
        // The second root serves Mem0's telemetry, and holds no memories.
        Stream<Path> collections = Stream.concat(Stream.of(folder), children(folder))
                .filter(root -> !root.endsWith("migrations_qdrant"))
                .flatMap(root -> children(root.resolve(COLLECTIONS)))
                .map(collection -> collection.resolve(POINTS));
        return own.equals("history") ? Stream.concat(files, collections) : files;
    }

    /** The entities' name for that of the memories, and the other way round. */
    private static String otherOf(String name) {
        return name.endsWith(ENTITIES) ? name.substring(0, name.length() - ENTITIES.length()) : name + ENTITIES;
    }

    private static Stream<Path> children(Path folder) {
        return Stream.ofNullable(folder.toFile().list())
                .flatMap(Arrays::stream)
                .sorted()
                .map(folder::resolve);
    }
}
