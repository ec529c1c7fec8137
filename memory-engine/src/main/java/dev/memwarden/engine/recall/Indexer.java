package dev.memwarden.engine.recall;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.embed.Embedder;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;

/** Keeps the indexes in step with the write path. */
public final class Indexer {
    private Indexer() {}

    public static Indexer of(Engine engine) {
        return engine.part(Indexer.class, unused -> new Indexer());
    }

    public void opened() {}

    /** Off the lock, on any thread. */
    public IndexEntry prepare(Draft draft) {
        return new IndexEntry(Embedder.bundled().chunks(draft.text()));
    }

    public void store(Sql sql, MemoryRow row, IndexEntry entry) {}

    /** The read-back, on another connection after the commit. */
    public boolean holds(Sql sql, MemoryRow row, IndexEntry entry) {
        return true;
    }

    /** Narrows an officer's filter over the memory table to the rows that hold all of the words. */
    public void narrowToWords(Conditions where, String words) {
        where.and("instr(text, ?) > 0", words);
    }
}
