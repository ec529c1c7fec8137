package dev.memwarden.engine.recall;

import dev.memwarden.engine.Memory;
import java.util.List;

/**
 * The text for an agent's prompt.
 *
 * @param text empty if there is nothing to give
 * @param tokens its length in cl100k_base tokens
 * @param memories what it holds, in the order of the text
 */
public record Context(String text, int tokens, List<Memory> memories) {
    public static final Context EMPTY = new Context("", 0, List.of());

    @Override
    public String toString() {
        return "Context[" + tokens + " tokens]";
    }
}
