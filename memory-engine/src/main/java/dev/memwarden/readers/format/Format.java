package dev.memwarden.readers.format;

/** One system's way of storing memory. */
public abstract class Format {
    private final String id;
    private final String title;

    Format(String id, String title) {
        this.id = id;
        this.title = title;
    }

    /** Its name for {@code --format}, and in the vault. */
    public final String id() {
        return id;
    }

    /** Its name for people. */
    public final String title() {
        return title;
    }

    abstract boolean matches(Content content);

    /** Streams the records, in the order in which they should be stored. */
    abstract void read(Reading reading);
}
