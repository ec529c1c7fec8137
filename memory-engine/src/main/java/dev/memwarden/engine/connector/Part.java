package dev.memwarden.engine.connector;

import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/** One file or database of an import: a source of its own in the vault. */
public interface Part {
    /** Its path within the folder or archive; empty if it is the whole import. */
    default String name() {
        return "";
    }

    /** Its bytes, or 0 where they are not known. */
    default long size() {
        return 0;
    }

    /** How many of its bytes have been read. */
    default long position() {
        return 0;
    }

    /** Tells the format's id, if one is found, and then streams the records. */
    void read(ImportOptions options, Consumer<String> format, Sink sink);

    /** Why Memwarden cannot erase from it, given the format that it was read in; empty if it can. */
    Optional<String> whyNotErasable(String format);

    /** Takes hold of it in order to erase from it. Only for a part that is erasable. */
    default Eraser eraser(String format) {
        throw new IllegalStateException("Nothing can be erased from this part");
    }

    /** The names of the files beside it from which an erasure removes the same records. */
    default List<String> companions(String format) {
        return List.of();
    }

    /** The part as an erasure has left it; empty if that removed it altogether. */
    default Optional<Part> afresh() {
        return Optional.of(this);
    }
}
