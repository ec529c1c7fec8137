package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import java.util.List;

/**
 * How a context came about.
 *
 * @param query what was searched for: the prompt, or the recent turns if it had no topic
 * @param given the hits that are in the context, best first
 * @param stableTokens how much of the budget the stable part takes
 */
public record Explanation(
        Context context, String query, List<Hit> given, List<Withheld> withheld, int budget, int stableTokens) {
    @Override
    public String toString() {
        return "Explanation[" + context + "]";
    }
}
