package dev.memwarden.app.hosts.tools;

import java.util.Map;
import java.util.function.Function;

/**
 * Something that an agent can call.
 *
 * @param input the JSON Schema of its arguments
 * @param output the JSON Schema of its structured result
 * @param action throws a {@code VaultException} whose message tells the model what to do instead
 */
public record Tool(
        String name,
        String description,
        Effect effect,
        Map<String, Object> input,
        Map<String, Object> output,
        Function<Arguments, Reply> action) {
    /** What a call does to the vault. */
    public enum Effect {
        READS,
        ADDS,
        REPLACES,
        DELETES
    }
}
