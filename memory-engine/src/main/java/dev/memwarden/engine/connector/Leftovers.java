package dev.memwarden.engine.connector;

import dev.memwarden.engine.personal.subject.Mention;
import java.util.List;

/** Finds erased people in a source's text, except within what the officer chose to leave. */
public interface Leftovers {
    Leftovers NONE = text -> List.of();

    /** Only certain mentions, since nobody reviews them one by one. */
    List<Mention> in(String text);

    default boolean names(String text) {
        return !text.isEmpty() && !in(text).isEmpty();
    }

    /** Whether it is the text of a record that the officer chose to leave, with all that belongs to it. */
    default boolean leaves(String text) {
        return false;
    }
}
