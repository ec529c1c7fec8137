package dev.memwarden.engine.connector;

import java.util.List;
import java.util.Set;

/** Recognises one person in a source's text. */
public interface Seeker {
    /** A place in a text, end exclusive. */
    record Hit(int start, int end, boolean certain) {}

    List<Hit> find(String text);

    /** Whether this is the id of one of the person's accounts. */
    default boolean isAccount(String id) {
        return false;
    }

    /** Strings that give the person away even where words run together, as in a database's unused space. */
    default Set<String> needles() {
        return Set.of();
    }

    /** Each identifier as the folded words that a full-text index would hold. */
    default List<List<String>> words() {
        return List.of();
    }
}
