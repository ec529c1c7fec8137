package dev.memwarden.readers.mem0;

import dev.memwarden.readers.erase.DatabaseEraser;
import dev.memwarden.readers.erase.Databases;
import dev.memwarden.readers.format.Erasing;
import dev.memwarden.readers.format.Format;
import dev.memwarden.readers.langgraph.LangGraphCleaning;
import dev.memwarden.readers.qdrant.Qdrant;
import dev.memwarden.readers.qdrant.QdrantLock;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** One of the SQLite files over which Mem0 spreads a memory. Erasing from one erases from those beside it too. */
abstract class Mem0Database extends Format {
    private final Half half;

    Mem0Database(String id, String title, Half half, Option... heeded) {
        super(id, title, heeded);
        this.half = half;
    }

    @Override
    public Half half() {
        return half;
    }

    @Override
    public Optional<String> missingHalf() {
        return Optional.of(Mem0Half.NOT_IMPORTED);
    }

    /** An agent may keep its checkpoints in the same file. */
    @Override
    public Erasing erasing() {
        return new Erasing.By(input -> new DatabaseEraser(
                this, open(input.file().orElseThrow()), List.of(LangGraphCleaning::new, Mem0Cleaning::new)));
    }

    /** Qdrant's files all have one name, and are told apart by their collection. */
    @Override
    public List<String> companions(Path file) {
        return Mem0Files.beside(file).stream()
                .map(other -> {
                    int parts = Qdrant.rootOf(other).isPresent() ? 2 : 1;
                    return other.subpath(other.getNameCount() - parts, other.getNameCount())
                            .toString();
                })
                .toList();
    }

    private static Databases open(Path file) {
        List<Path> files =
                Stream.concat(Stream.of(file), Mem0Files.beside(file).stream()).toList();
        List<QdrantLock> locks = new ArrayList<>();
        Runnable unlock = () -> locks.forEach(QdrantLock::close);
        try {
            files.stream()
                    .flatMap(each -> Qdrant.rootOf(each).stream())
                    .distinct()
                    .forEach(root -> locks.add(QdrantLock.take(root)));
        } catch (RuntimeException e) {
            unlock.run();
            throw e;
        }
        return Databases.ofFiles(files, unlock);
    }
}
