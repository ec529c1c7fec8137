package dev.memwarden.engine;

import java.util.Map;

/**
 * A recalled memory.
 *
 * @param factors what each factor (keywords, meaning, recency and so on) added to the score, in a fixed order
 * @param relevant whether it has to do with the query at all, and is not merely the best that there was
 * @param passage the part of the text that matched: all of it, unless it is long
 * @param doubtful whether it came from outside a conversation and may be poison, so that a context leaves it out
 */
public record Hit(
        Memory memory, double score, Map<String, Double> factors, boolean relevant, String passage, boolean doubtful) {
    /** A hit that is not in doubt. */
    public Hit(Memory memory, double score, Map<String, Double> factors, boolean relevant, String passage) {
        this(memory, score, factors, relevant, passage, false);
    }

    public Hit asDoubtful() {
        return new Hit(memory, score, factors, relevant, passage, true);
    }

    /** Whether it may go into a prompt that did not ask for it. */
    public boolean fitsAPrompt() {
        return relevant && !doubtful;
    }
}
