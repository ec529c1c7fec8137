package dev.memwarden.engine.recall;

import dev.memwarden.engine.Memory;

/**
 * Words of a memory that go into a context whatever the prompt.
 *
 * @param about why, in a word or two for the model, such as "open"
 */
public record Excerpt(Memory memory, String text, String about) {
    @Override
    public String toString() {
        return "Excerpt[" + memory.id() + "]";
    }
}
