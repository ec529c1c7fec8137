package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.text.Folding;

/**
 * A person or thing in one user's graph.
 *
 * @param key the same for every spelling of the name, and for entities that were merged
 */
public record Entity(String key, String name) {
    static final String USER_KEY = "the user";

    /** A name folded, without its quotes and its article. */
    static String keyOf(String name) {
        String folded =
                Folding.fold(name).replace("\"", "").replaceAll("\\s+", " ").strip();
        return folded.startsWith(USER_KEY) ? folded : folded.replaceFirst("^(?:an?|the|some) ", "");
    }
}
