package dev.memwarden.engine.sources.erase;

import dev.memwarden.engine.sources.format.HermesNotes;
import dev.memwarden.engine.sources.format.LangGraph;
import dev.memwarden.engine.sources.format.MarkdownMemory;
import dev.memwarden.engine.sources.format.Mem0History;
import dev.memwarden.engine.sources.format.Mem0Store;
import dev.memwarden.engine.sources.format.ServerMemory;
import java.util.Set;

/** The formats that Memwarden can erase from. */
public final class Cleaners {
    private Cleaners() {}

    public static boolean covers(String format) {
        return Set.of(ServerMemory.ID, MarkdownMemory.ID, HermesNotes.ID, Mem0Store.ID, Mem0History.ID, LangGraph.ID)
                .contains(format);
    }
}
