package dev.memwarden.engine.write;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;

/** Lets a writer do more in the transaction that stores its memory. If either method throws, nothing is stored. */
public interface WriteHook {
    WriteHook NONE = (sql, draft, row) -> {};

    /** Under the write lock, before the draft is looked at again: the place to throw a conflict. */
    default void before(Sql sql, Draft draft) {}

    /** The draft has its row, in quarantine or not. Listeners hear of it after this. */
    void stored(Sql sql, Draft draft, MemoryRow row);
}
