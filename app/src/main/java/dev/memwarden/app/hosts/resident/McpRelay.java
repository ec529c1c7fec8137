package dev.memwarden.app.hosts.resident;

import dev.memwarden.app.hosts.LineReader;
import dev.memwarden.app.hosts.mcp.Message;
import java.io.IOException;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * Carries a host's MCP session across any number of residents, which keep no state of it. Each line is held until it
 * is dealt with, and what a resident leaves undone goes to the next, which is started only once there is a line for it.
 */
final class McpRelay {
    private static final int OFFLINE = 5;

    /** A little more than the resident gives the calls in flight. */
    private static final long LEAVING_MILLIS = 1550;

    private static final long PAUSE_MILLIS = 50;

    private final Request request;
    private final Connector connector;
    private final PrintStream out;
    private final PrintStream err;
    private final TreeMap<Long, LineReader.Line> unfinished = new TreeMap<>();
    private final Set<Long> begun = new HashSet<>();
    private final CountDownLatch done = new CountDownLatch(1);
    private long count;
    private boolean ended;
    private boolean answered;
    private boolean batch;
    private int fruitless;

    McpRelay(Request request, Connector connector, PrintStream out, PrintStream err) {
        this.request = request;
        this.connector = connector;
        this.out = out;
        this.err = err;
    }

    int run(Wire first, InputStream in) {
        Runtime.getRuntime().addShutdownHook(new Thread(this::leave));
        start(() -> read(in));
        try {
            awaitPause();
            Integer status = relay(first, false);
            while (status == null && awaitLine()) {
                Wire next = fruitless++ < Client.ATTEMPTS ? connector.connect() : null;
                if (next == null) {
                    err.println(Client.LOST);
                    return OFFLINE;
                }
                status = relay(next, true);
            }
            return status == null ? 0 : status;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return OFFLINE;
        } finally {
            done.countDown();
        }
    }

    /** The exit status, or null if the resident ended before the session. */
    private @Nullable Integer relay(Wire wire, boolean resumed) {
        try (wire) {
            wire.send(request.call(new byte[0], resumed));
            start(() -> send(wire));
            while (true) {
                Frame frame = wire.receive();
                switch (frame.kind()) {
                    case BEGUN -> begin(frame.number(0));
                    case FINISHED -> finish(frame.number(0), frame.bytes(1));
                    case NOTE -> err.write(frame.bytes(0));
                    default -> {
                        return (int) frame.number(0);
                    }
                }
            }
        } catch (IOException gaveWayOrWasKilled) {
            return null;
        } finally {
            wakeAll();
        }
    }

    private void read(InputStream in) {
        LineReader lines = new LineReader(in, Message.MAX_BYTES);
        try {
            for (LineReader.Line line = lines.next(); line != null; line = lines.next()) {
                add(line);
            }
        } catch (IOException broken) {
            // As at the end of the input, the host is done.
        } finally {
            end();
        }
    }

    /** On a thread of its own, so that replies are read while a long line is written. */
    private void send(Wire wire) {
        try {
            long sent = -1;
            for (Frame frame = next(wire, sent); frame != null; frame = next(wire, sent)) {
                wire.send(frame);
                if (frame.kind() == Frame.Kind.END) {
                    return;
                }
                sent = frame.number(0);
            }
        } catch (IOException gone) {
            // The receiving side finds that too, once it has read what was still sent.
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized @Nullable Frame next(Wire wire, long after) throws InterruptedException {
        while (wire.isOpen()) {
            Map.Entry<Long, LineReader.Line> next = unfinished.higherEntry(after);
            if (next != null) {
                LineReader.Line line = next.getValue();
                return Frame.of(
                        Frame.Kind.LINE, next.getKey(), line.bytes(), line.length(), begun.contains(next.getKey()));
            }
            if (ended) {
                return Frame.of(Frame.Kind.END, batch);
            }
            wait();
        }
        return null;
    }

    /** A resident answers so soon that a script's piped calls, still being read, would pass for a host's that leaves. */
    private synchronized void awaitPause() throws InterruptedException {
        long seen = -1;
        while (!ended && count > seen) {
            seen = count;
            wait(PAUSE_MILLIS);
        }
    }

    private synchronized boolean awaitLine() throws InterruptedException {
        while (unfinished.isEmpty() && !ended) {
            wait();
        }
        return !unfinished.isEmpty();
    }

    private synchronized void add(LineReader.Line line) {
        unfinished.put(count++, line);
        notifyAll();
    }

    private synchronized void begin(long number) {
        begun.add(number);
    }

    private void finish(long number, byte[] reply) throws IOException {
        synchronized (this) {
            unfinished.remove(number);
            answered |= begun.remove(number);
        }
        fruitless = 0;
        if (reply.length > 0) {
            out.write(reply);
            out.write('\n');
            out.flush();
        }
    }

    private synchronized void end() {
        batch |= !answered;
        ended = true;
        notifyAll();
    }

    private synchronized void wakeAll() {
        notifyAll();
    }

    /** On SIGTERM. */
    private void leave() {
        end();
        try {
            var unused = done.await(LEAVING_MILLIS, TimeUnit.MILLISECONDS);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private static void start(Runnable work) {
        Thread thread = new Thread(work, "mcp-relay");
        thread.setDaemon(true);
        thread.start();
    }
}
