package dev.memwarden.engine;

import java.util.Map;

/**
 * A recalled memory.
 *
 * @param factors what each factor (keywords, meaning, recency and so on) added to the score, in a fixed order
 * @param relevant whether it has to do with the query at all, and is not merely the best that there was
 * @param passage the part of the text that matched: all of it, unless it is long
 */
public record Hit(Memory memory, double score, Map<String, Double> factors, boolean relevant, String passage) {}
