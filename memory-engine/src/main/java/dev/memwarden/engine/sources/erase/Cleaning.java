package dev.memwarden.engine.sources.erase;

import dev.memwarden.engine.sources.format.Content;
import dev.memwarden.engine.sources.format.Entry;
import java.util.List;
import java.util.function.Consumer;

/** A source while records are being removed from it. Closing before {@link #commit} leaves it as it was. */
public interface Cleaning extends AutoCloseable {
    /** The source as it is now, and as it stays until the commit. */
    Content content();

    /** Whether a record has an id of its own, so that one that is missing was removed and not merely edited. */
    boolean hasStableIds();

    /** Removes the records, with their history and vectors. Others are all the records that stay. */
    void remove(List<Entry> records, Consumer<Consumer<Entry>> others);

    /** After {@link #remove}: cuts erased people out of what is no record, such as earlier state and derived rows. */
    default void scrub(Leftovers leftovers) {}

    /** Makes the removal durable, all of it or none. */
    void commit();

    /** Overwrites what the removal freed, where it can, and returns where copies may remain. */
    List<String> compact(boolean mayLock);

    @Override
    void close();
}
