package dev.memwarden.engine.connector;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** A source while records are being removed from it. Closing before {@link #commit} leaves it as it was. */
public interface Eraser extends AutoCloseable {
    /**
     * What the vault knows beyond the records that go now.
     *
     * @param erasedIds the memories that were erased from any store or history
     * @param keptIds the memories of a history whose latest text stays, though an earlier one may go
     * @param tables those from which records have had to go
     */
    record Background(Set<String> erasedIds, Set<String> keptIds, Set<String> tables) {}

    /** Streams the records as they are now, and as they stay until the commit. */
    void read(ImportOptions options, Consumer<Entry> visitor, ReadFaults faults);

    /** Before {@link #remove}. */
    default void know(Background background) {}

    /** Before {@link #remove}: this record is cut down to that text, where the source's format allows. */
    default void keep(Entry record, String text) {}

    /** Removes the records, with their history and vectors. Others are all the records that stay. */
    void remove(List<Entry> records, Consumer<Consumer<Entry>> others);

    /** After {@link #remove}: cuts erased people out of what is no record, such as earlier state and derived rows. */
    default void scrub(Leftovers leftovers) {}

    /** Makes the removal durable, all of it or none. */
    void commit();

    /** Overwrites what the removal freed, where it can, and returns where copies may remain. */
    List<String> compact(boolean mayLock);

    /** After {@link #compact}: what is known to hold the removed text still. The source is not clean until there is none. */
    default List<String> unreached() {
        return List.of();
    }

    @Override
    void close();
}
