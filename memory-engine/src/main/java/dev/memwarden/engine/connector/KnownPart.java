package dev.memwarden.engine.connector;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A part that was imported, as the vault knows it.
 *
 * @param records streams its records, the erased ones among them
 */
public record KnownPart(String importId, String name, String format, Consumer<Consumer<Held>> records) {
    /**
     * One record.
     *
     * @param live whether the source last called it active
     */
    public record Held(@Nullable String id, boolean live, String place) {}
}
