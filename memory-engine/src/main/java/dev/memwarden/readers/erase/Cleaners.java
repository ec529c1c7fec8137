package dev.memwarden.readers.erase;

import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.readers.format.HermesNotes;
import dev.memwarden.readers.format.LangGraph;
import dev.memwarden.readers.format.MarkdownMemory;
import dev.memwarden.readers.format.Mem0History;
import dev.memwarden.readers.format.Mem0Qdrant;
import dev.memwarden.readers.format.Mem0Store;
import dev.memwarden.readers.format.ServerMemory;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.Input;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;

/** Which sources Memwarden can erase from, and how. */
public final class Cleaners {
    private static final Set<String> TEXT = Set.of(ServerMemory.ID, MarkdownMemory.ID, HermesNotes.ID);
    private static final Set<String> MEM0 = Set.of(Mem0Store.ID, Mem0Qdrant.ID, Mem0History.ID);

    private Cleaners() {}

    public static boolean covers(String format) {
        return TEXT.contains(format) || MEM0.contains(format) || format.equals(LangGraph.ID);
    }

    /** Whether it is a text file, in which an edited record cannot be told from a removed one. */
    public static boolean isText(String format) {
        return TEXT.contains(format);
    }

    public static Eraser ofFile(Input input, String format) {
        Path file = input.file().orElseThrow();
        return TEXT.contains(format)
                ? new TextCleaning(file, format, input.encoding().charset())
                : DatabaseCleaning.ofFiles(file, companions(file, format));
    }

    /** Takes over a connection whose transaction fails if a row that it deletes has changed since it began. */
    public static Eraser ofServer(ForeignDatabase database) {
        return DatabaseCleaning.ofServer(database);
    }

    /** Mem0 spreads one memory over its store, its entities and its history, in files side by side. */
    public static List<Path> companions(Path file, String format) {
        return isMem0(format) ? Mem0Files.beside(file) : List.of();
    }

    /** Qdrant's files all have one name, and are told apart by their collection. */
    public static String nameOf(Path companion) {
        int parts = Mem0Files.qdrantRootOf(companion).isPresent() ? 2 : 1;
        return companion
                .subpath(companion.getNameCount() - parts, companion.getNameCount())
                .toString();
    }

    public static boolean isMem0(String format) {
        return MEM0.contains(format);
    }

    /** Whether removing the records at these locators removes the other record too. */
    public static boolean takeAlong(String format, Set<List<String>> removed, List<String> other) {
        return format.equals(ServerMemory.ID) && GraphLines.fallsWith(removed, other);
    }
}
