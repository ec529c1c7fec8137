package dev.memwarden.engine.store;

/** Keeps an area's own tables in step with the memory table. Every call is inside the transaction that did it. */
public interface MemoryListener {
    /** A memory was stored, with its links, index entries and findings. */
    default void stored(Sql sql, MemoryRow row) {}

    /** A memory's state, trust or supports changed, of itself or through its sources. */
    default void changed(Sql sql, MemoryRow before, MemoryRow after) {}

    /** A memory is about to be removed for good. Its links are still there. */
    default void removing(Sql sql, MemoryRow row) {}

    /** The vault has opened, and takes reads and writes. Not inside a transaction. */
    default void opened() {}
}
