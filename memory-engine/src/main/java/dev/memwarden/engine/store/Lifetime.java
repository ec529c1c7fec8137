package dev.memwarden.engine.store;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;

/** What an open vault has to tell its user, and whether it is being closed. */
public final class Lifetime {
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private final AtomicBoolean closing = new AtomicBoolean();

    /** Adds to what the user is told on opening. */
    public void warn(String warning) {
        warnings.add(warning);
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Whether long work should stop. */
    public boolean closing() {
        return closing.get();
    }

    /** Returns false if closing had begun already. */
    public boolean beginClosing() {
        return closing.compareAndSet(false, true);
    }
}
