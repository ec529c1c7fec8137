package dev.memwarden.app.hosts;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Splits a stream at line feeds, and never holds more than a set number of bytes of one line. */
public final class LineReader {
    /**
     * A line.
     *
     * @param bytes without the line feed; none if the line is too long
     * @param length how many bytes it has in the stream, without the line feed
     * @param ended whether a line feed followed
     */
    public record Line(byte[] bytes, long length, boolean ended) {
        public boolean tooLong() {
            return length > bytes.length;
        }
    }

    private final InputStream in;
    private final int maxBytes;
    private final byte[] buffer = new byte[16 * 1024];
    private int start;
    private int end;

    public LineReader(InputStream in, int maxBytes) {
        this.in = in;
        this.maxBytes = maxBytes;
    }

    /** The next line, or null at the end of the input. */
    public @Nullable Line next() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        long length = 0;
        boolean ended = false;
        while (!ended && fill()) {
            int stop = start;
            while (stop < end && buffer[stop] != '\n') {
                stop++;
            }
            length += stop - start;
            if (length <= maxBytes) {
                line.write(buffer, start, stop - start);
            }
            ended = stop < end;
            start = ended ? stop + 1 : stop;
        }
        if (!ended && length == 0) {
            return null;
        }
        return new Line(length > maxBytes ? new byte[0] : line.toByteArray(), length, ended);
    }

    private boolean fill() throws IOException {
        if (start == end) {
            start = 0;
            end = Math.max(0, in.read(buffer));
        }
        return start < end;
    }
}
