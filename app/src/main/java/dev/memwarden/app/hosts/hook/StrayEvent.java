package dev.memwarden.app.hosts.hook;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Cursor and VS Code run Claude Code's hooks without their {@code args}, and so start the bare launcher with an event
 * on its input. A window would hold up their prompt, and a usage error would block it.
 */
public final class StrayEvent {
    /** A host has written its event long before a JVM is up. An idle pipe must not keep the window waiting. */
    private static final long PATIENCE_MILLIS = 300;

    private static final int MOST_LEADING_BYTES = 64;

    private StrayEvent() {}

    /** Whether a JSON object waits on an input that is no terminal. It is read away, so that the host's write succeeds. */
    public static boolean isOn(InputStream in) {
        boolean found = CompletableFuture.supplyAsync(() -> opensAnObject(in))
                .completeOnTimeout(false, PATIENCE_MILLIS, TimeUnit.MILLISECONDS)
                .join();
        if (found) {
            CompletableFuture.runAsync(() -> drain(in))
                    .completeOnTimeout(null, 2, TimeUnit.SECONDS)
                    .join();
        }
        return found;
    }

    private static boolean opensAnObject(InputStream in) {
        try {
            int next = in.read();
            // White space, and the bytes of a byte-order mark.
            for (int read = 0; read < MOST_LEADING_BYTES && next >= 0 && (next <= ' ' || next > '~'); read++) {
                next = in.read();
            }
            return next == '{';
        } catch (IOException noInput) {
            return false;
        }
    }

    private static void drain(InputStream in) {
        try {
            in.transferTo(OutputStream.nullOutputStream());
        } catch (IOException hostHasLeft) {
            // Nothing of it was wanted.
        }
    }
}
