package dev.memwarden.engine.connector;

/** Hears what a reader could not read. A reason quotes nothing from the file, so it is safe to keep and to log. */
@FunctionalInterface
public interface ReadFaults {
    ReadFaults IGNORED = (place, reason) -> {};

    /** A record is lost. The place reads like "line 12". */
    void reject(String place, String reason);

    /** Everything from this place on is lost, so that what follows must not be taken for removed. */
    default void cutShort(String place, String reason) {
        reject(place, reason);
    }

    /** Something at this place was read in a way that the officer should check. */
    default void warn(String place, String warning) {}

    /** Something that is no record was passed over on purpose. */
    default void skip(String kind) {}
}
