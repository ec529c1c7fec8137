package dev.memwarden.engine.connector;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Thrown by a visitor that has seen all it needs, to leave a streaming reader early. */
public final class StopReading extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StopReading() {
        super(null, null, false, false);
    }

    /** The first items that a reader hands out. */
    public static <T> List<T> first(int count, Consumer<Consumer<T>> reader) {
        List<T> items = new ArrayList<>();
        try {
            reader.accept(item -> {
                items.add(item);
                if (items.size() >= count) {
                    throw new StopReading();
                }
            });
        } catch (StopReading expected) {
            // The list is full.
        }
        return items;
    }
}
