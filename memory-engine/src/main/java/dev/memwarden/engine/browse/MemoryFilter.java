package dev.memwarden.engine.browse;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.text.Texts;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Which memories an officer wants to see. Unlike an agent's scope, a facet that is left out lets everything through. */
public record MemoryFilter(@JsonProperty("values") Map<Facet, String> values) {
    public static final MemoryFilter ALL = new MemoryFilter(Map.of());

    /** What can be filtered on. Every value is text, so that a filter can be saved as it is. */
    public enum Facet {
        APP,
        TENANT,
        USER,
        AGENT,
        SESSION,
        TIER,
        KIND,
        ORIGIN,
        STATUS,
        /** A source's id. */
        SOURCE,
        /** Words that must all occur in the text or the metadata. */
        WORDS,
        /** A text. Of the memories that pass the other facets, the hundred closest to it in meaning pass. */
        MEANING,
        /** A number from 0 to 1, inclusive. */
        MIN_TRUST,
        /** A number from 0 to 1, inclusive. */
        MAX_TRUST,
        /** An ISO 8601 instant, inclusive, against {@link Memory#time}. */
        FROM,
        /** An ISO 8601 instant, exclusive. */
        UNTIL,
        /** An ISO 8601 instant, inclusive, against {@link Memory#storedAt}. */
        STORED_FROM,
        /** An ISO 8601 instant, exclusive. */
        STORED_UNTIL,
        /** Memory ids, set apart by commas. */
        IDS,
        /** A kind of personal data that the memory holds. */
        PERSONAL_DATA
    }

    public MemoryFilter {
        values = Map.copyOf(values);
    }

    /** Takes text, an enum, a number, an instant or a collection of ids; null clears the facet. */
    public MemoryFilter with(Facet facet, @Nullable Object value) {
        Map<Facet, String> changed = new HashMap<>(values);
        changed.compute(facet, (key, old) -> value == null ? null : text(value));
        return new MemoryFilter(changed);
    }

    public @Nullable String get(Facet facet) {
        return values.get(facet);
    }

    private static String text(Object value) {
        if (value instanceof Collection<?> items) {
            return items.stream().map(String::valueOf).collect(Collectors.joining(","));
        }
        return value instanceof Enum<?> constant ? Texts.word(constant) : value.toString();
    }
}
