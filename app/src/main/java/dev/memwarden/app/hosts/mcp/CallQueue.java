package dev.memwarden.app.hosts.mcp;

import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs calls one at a time in the order they came, so that a recall sees the write sent just before it. Each call is
 * answered exactly once, unless it is cancelled. The worker is never interrupted, since that would drop file locks.
 */
final class CallQueue {
    /** The reply to a call that the end of the process cut short. */
    interface Abandoned {
        String reply(Object id, boolean started);
    }

    private static final class Call {
        final Object id;
        final Message message;
        final Supplier<String> work;
        boolean answerable = true;
        volatile boolean cancelled;

        Call(Object id, Message message, Supplier<String> work) {
            this.id = id;
            this.message = message;
            this.work = work;
        }

        void finish(String reply) {
            message.finish(cancelled ? null : reply);
        }
    }

    private final Deque<Call> waiting = new ArrayDeque<>();
    private @Nullable Call running;
    private boolean closed;

    CallQueue() {
        Thread worker = new Thread(this::work, "mcp-calls");
        worker.setDaemon(true);
        worker.start();
    }

    /** Queues the work that yields a call's reply; false once the queue is closed. */
    synchronized boolean add(Object id, Message message, Supplier<String> work) {
        if (!closed) {
            waiting.add(new Call(id, message, work));
            notifyAll();
        }
        return !closed;
    }

    /** A waiting call never runs. A running one ends its transaction, and its reply is dropped. */
    synchronized void cancel(Object id) {
        waiting.stream().filter(call -> call.id.equals(id)).forEach(call -> call.message.finish(null));
        waiting.removeIf(call -> call.id.equals(id));
        if (running != null && running.id.equals(id)) {
            running.cancelled = true;
        }
    }

    /** Waits that long for the calls to finish, then gives up on the rest. */
    void close(Duration patience, Abandoned abandoned) {
        List<Call> unstarted;
        Call cutShort;
        synchronized (this) {
            awaitIdle(patience);
            closed = true;
            unstarted = List.copyOf(waiting);
            waiting.clear();
            cutShort = running != null && claim(running) ? running : null;
            notifyAll();
        }
        if (cutShort != null) {
            cutShort.finish(abandoned.reply(cutShort.id, true));
        }
        unstarted.forEach(call -> call.finish(abandoned.reply(call.id, false)));
    }

    private void awaitIdle(Duration patience) {
        long deadline = System.nanoTime() + patience.toNanos();
        try {
            while (!closed && (running != null || !waiting.isEmpty()) && deadline - System.nanoTime() > 0) {
                TimeUnit.NANOSECONDS.timedWait(this, deadline - System.nanoTime());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void work() {
        for (Call call = take(); call != null; call = take()) {
            if (call.message.begin()) {
                String reply = call.work.get();
                if (claim(call)) {
                    call.finish(reply);
                }
            }
        }
    }

    private synchronized boolean claim(Call call) {
        boolean answerable = call.answerable;
        call.answerable = false;
        return answerable;
    }

    private synchronized @Nullable Call take() {
        running = null;
        notifyAll();
        try {
            while (waiting.isEmpty() && !closed) {
                wait();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
        running = waiting.poll();
        return running;
    }
}
