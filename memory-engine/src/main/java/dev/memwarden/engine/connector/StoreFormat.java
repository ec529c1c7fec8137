package dev.memwarden.engine.connector;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiPredicate;

/** What the engine has to know of a format. The defaults suit one whose records have ids and stand alone. */
public interface StoreFormat {
    /** Some systems keep their memories in one place and their history in another, joined by ids that are unique everywhere. */
    enum Half {
        NEITHER,
        STORE,
        /** It goes when the memory with the same id is erased. */
        HISTORY
    }

    /** Its name for {@code --format}, and in the vault. */
    String id();

    /** Its name for people. */
    String title();

    /** Whether Memwarden can erase from a store of this format, given a way to write to it. */
    boolean isErasable();

    /** Whether it is a text file, in which an edited record cannot be told from a removed one. */
    default boolean isText() {
        return false;
    }

    /** Whether some of its records can be cut down to other people's part of them. */
    default boolean cutsRecords() {
        return isText();
    }

    /** Whether this one can. One with a vector cannot, since only its own program could compute the new one. */
    default boolean canCut(Entry record) {
        return isText();
    }

    default Half half() {
        return Half.NEITHER;
    }

    /** For a half that is never clean without the other: words that the trace for the missing half contains. */
    default Optional<String> missingHalf() {
        return Optional.empty();
    }

    /** The metadata field in which a derived record lists the ids of those that it was made from, in the same source. */
    default Optional<String> parentsField() {
        return Optional.empty();
    }

    /** The id by which {@link #parentsField} names the record that has this source id. */
    default String idAsParent(String sourceId) {
        return sourceId;
    }

    /** If removing records can remove others too: tells from the removed ones' locators whether that at another goes. */
    default Optional<BiPredicate<Set<List<String>>, List<String>>> cascade() {
        return Optional.empty();
    }
}
