package dev.memwarden.app.hosts.resident;

import java.time.Duration;
import java.util.concurrent.TimeUnit;

/** Counts the calls that are using the vault, so that the resident ends only between them. */
final class Workload {
    private int running;
    private boolean closed;
    private long lastUse = System.nanoTime();

    /** False once it is closed. */
    synchronized boolean enter() {
        if (!closed) {
            running++;
        }
        return !closed;
    }

    synchronized void leave() {
        running--;
        lastUse = System.nanoTime();
        notifyAll();
    }

    synchronized boolean isIdleFor(Duration time) {
        return running == 0 && Duration.ofNanos(System.nanoTime() - lastUse).compareTo(time) >= 0;
    }

    /** Lets no more in. Returns false if it was closed already. */
    synchronized boolean close() {
        boolean first = !closed;
        closed = true;
        return first;
    }

    synchronized void awaitLast(Duration patience) throws InterruptedException {
        long deadline = System.nanoTime() + patience.toNanos();
        while (running > 0 && deadline - System.nanoTime() > 0) {
            TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
        }
    }
}
