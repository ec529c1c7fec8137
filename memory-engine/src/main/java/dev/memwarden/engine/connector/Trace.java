package dev.memwarden.engine.connector;

/**
 * A place in a source that holds the person, or that could not be searched.
 *
 * @param file its path within the folder or archive; empty if it is the whole source
 * @param place such as "line 12"; for what was not reached, the reason
 * @param excerpt the words around the find, for showing only
 */
public record Trace(String file, String place, Kind kind, String excerpt) {
    /** What is known of the place. */
    public enum Kind {
        CERTAIN,
        /** A rare surname alone, or a name that two people have. */
        POSSIBLE,
        UNREACHED
    }

    public static Trace unreached(String file, String reason) {
        return new Trace(file, reason, Kind.UNREACHED, "");
    }
}
