package dev.memwarden.engine.connector;

/** Takes what a format reads. */
public interface Sink extends ReadFaults {
    void accept(Entry entry);

    /** Something the officer should know, in words that quote nothing. */
    default void warn(String warning) {}

    /** The source is known to hold more than this export does. */
    default void partial(String warning) {
        warn(warning);
    }

    /** How a table's columns were understood. */
    default void mapped(Mapping mapping) {}

    /** What became of the text in a file, a table or a field. */
    default void account(Account account) {}
}
