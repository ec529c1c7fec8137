package dev.memwarden.engine.models;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Loads once, on first use. A failure is not remembered, so a repaired file works without a restart. */
final class Lazy<T> {
    private final Supplier<T> loader;
    private @Nullable T value;

    Lazy(Supplier<T> loader) {
        this.loader = loader;
    }

    synchronized T get() {
        if (value == null) {
            value = loader.get();
        }
        return value;
    }
}
