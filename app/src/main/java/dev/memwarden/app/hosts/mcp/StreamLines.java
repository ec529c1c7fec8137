package dev.memwarden.app.hosts.mcp;

import dev.memwarden.app.hosts.LineReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** A session on this process's own pair of streams. */
public final class StreamLines implements Message.Source {
    private final LineReader lines;
    private final OutputStream out;

    public StreamLines(InputStream in, OutputStream out) {
        this.lines = new LineReader(in, Message.MAX_BYTES);
        this.out = out;
    }

    @Override
    public @Nullable Message next() {
        try {
            LineReader.Line line = lines.next();
            return line == null ? null : new Direct(line, this);
        } catch (IOException broken) {
            return null;
        }
    }

    private synchronized void send(String reply) {
        try {
            out.write((reply + "\n").getBytes(StandardCharsets.UTF_8));
            out.flush();
        } catch (IOException e) {
            // The host has stopped listening. Its writes still count, and the end of its input ends the process.
        }
    }

    private record Direct(LineReader.Line line, StreamLines session) implements Message {
        @Override
        public boolean mayHaveRun() {
            return false;
        }

        @Override
        public boolean begin() {
            return true;
        }

        @Override
        public void finish(@Nullable String reply) {
            if (reply != null) {
                session.send(reply);
            }
        }
    }
}
