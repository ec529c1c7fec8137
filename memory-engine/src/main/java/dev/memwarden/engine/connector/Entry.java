package dev.memwarden.engine.connector;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A record as its source holds it.
 *
 * @param place such as "line 12"; it quotes nothing
 * @param locator how its format finds it again in order to erase it; never stored
 * @param originStated whether the record names its origin, rather than leaving it to its role or its format
 * @param ownScope its scope as its own file has it, before another file fills that in
 * @param formerId the id under which release 1 stored it, if that was another
 */
public record Entry(
        Draft draft,
        String place,
        List<String> locator,
        boolean originStated,
        Scope ownScope,
        @Nullable String formerId) {
    public Entry(Draft draft, String place, List<String> locator, boolean originStated, Scope ownScope) {
        this(draft, place, locator, originStated, ownScope, null);
    }

    public Entry(Draft draft, String place, List<String> locator, boolean originStated) {
        this(draft, place, locator, originStated, draft.scope());
    }

    /** The characters of its text and metadata. */
    public long size() {
        return draft.text().length()
                + draft.metadata().values().stream().mapToLong(String::length).sum();
    }

    /** Whether no reader knows it. Then it is no record, and has no locator. */
    public boolean isUnknownText() {
        return draft.kind().equals(Kinds.UNKNOWN_TEXT);
    }
}
