package dev.memwarden.engine.wiring;

import java.util.Deque;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** The parts of one open vault, each made when it is first needed, so that a short-lived process pays for few. */
final class Parts {
    private final Map<Class<?>, Object> made = new ConcurrentHashMap<>();
    private final Deque<AutoCloseable> toClose = new ConcurrentLinkedDeque<>();

    /** A maker only wires: it starts no thread, since two may race to make the part. */
    <T> T get(Class<T> type, Supplier<T> maker) {
        Object part = made.get(type);
        if (part != null) {
            return type.cast(part);
        }
        // No lock is held while a part is made: its maker may wait for the database, whose holder may need a part.
        T fresh = maker.get();
        Object winner = made.putIfAbsent(type, fresh);
        if (fresh instanceof AutoCloseable closeable) {
            toClose.addFirst(closeable);
        }
        return winner == null ? fresh : type.cast(winner);
    }

    /** Closes the newest first, since it may use the older ones, and goes on past a failure. */
    void close(Consumer<Exception> failures) {
        for (AutoCloseable part = toClose.poll(); part != null; part = toClose.poll()) {
            try {
                part.close();
            } catch (Exception e) {
                failures.accept(e);
            }
        }
    }
}
