package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.function.Consumer;

/** A JSON file's bytes with their places: a line at a time, or all at once if it is one document. */
public final class JsonBytes {
    /** Lines count from 1, and a document is line 0. */
    public record Stretch(long line, long offset, byte[] bytes) {}

    private final Consumer<Stretch> visitor;
    private final ByteArrayOutputStream held = new ByteArrayOutputStream();
    private final int limit;
    private long line = 1;
    private long start;

    private JsonBytes(Consumer<Stretch> visitor, long start, int limit) {
        this.visitor = visitor;
        this.start = start;
        this.limit = limit;
    }

    /** Lines are numbered as {@link JsonLines} does. One that is too long to be read is passed over. */
    public static void each(Input input, Consumer<Stretch> visitor) throws IOException {
        Encoding encoding = input.encoding();
        byte[] feed = "\n".getBytes(encoding.charset());
        int limit = Limits.RECORD_CHARS * feed.length;
        try (InputStream in = input.bytes()) {
            in.skipNBytes(encoding.markLength());
            if (JsonLayout.of(input) == JsonLayout.LINES) {
                new JsonBytes(visitor, encoding.markLength(), limit).split(in, feed, "\r".getBytes(encoding.charset()));
                return;
            }
            byte[] whole = in.readNBytes(limit + 1);
            if (whole.length > limit) {
                throw VaultException.badInput(
                        "The file is one JSON value, larger than the 32 MB that can be changed. Use the work list.");
            }
            visitor.accept(new Stretch(0, encoding.markLength(), whole));
        }
    }

    private void split(InputStream in, byte[] feed, byte[] carriageReturn) throws IOException {
        int width = feed.length;
        long base = start;
        boolean afterReturn = false;
        for (byte[] block = in.readNBytes(width << 16); block.length > 0; block = in.readNBytes(width << 16)) {
            int from = 0;
            for (int at = 0; at + width <= block.length; at += width) {
                boolean isFeed = Arrays.equals(block, at, at + width, feed, 0, width);
                boolean isReturn = Arrays.equals(block, at, at + width, carriageReturn, 0, width);
                if (isFeed || isReturn) {
                    hold(block, from, at);
                    if (isReturn || !afterReturn) {
                        endLine();
                    }
                    from = at + width;
                    start = base + from;
                }
                afterReturn = isReturn;
            }
            hold(block, from, block.length);
            base += block.length;
        }
        endLine();
    }

    private void hold(byte[] block, int from, int to) {
        if (held.size() <= limit) {
            held.write(block, from, to - from);
        }
    }

    private void endLine() {
        if (held.size() > 0 && held.size() <= limit) {
            visitor.accept(new Stretch(line, start, held.toByteArray()));
        }
        held.reset();
        line++;
    }
}
