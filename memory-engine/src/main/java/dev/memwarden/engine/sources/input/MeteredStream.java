package dev.memwarden.engine.sources.input;

import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.ZipException;

/** Counts the bytes that pass, and refuses more than an archive may unpack to. */
final class MeteredStream extends FilterInputStream {
    private final AtomicLong count;
    private final long limit;

    MeteredStream(InputStream in, AtomicLong count, long limit) {
        super(in);
        this.count = count;
        this.limit = limit;
    }

    /** Up to that many bytes; of a damaged archive, those before the damage. */
    static byte[] readWhatIsThere(InputStream in, int length) throws IOException {
        byte[] bytes = new byte[length];
        int filled = 0;
        try {
            for (int read; filled < length && (read = in.read(bytes, filled, length - filled)) >= 0; ) {
                filled += read;
            }
        } catch (EOFException | ZipException damaged) {
            // The pass that reads the records meets the damage again, and names its place.
        }
        return Arrays.copyOf(bytes, filled);
    }

    @Override
    public int read() throws IOException {
        int next = in.read();
        add(next < 0 ? 0 : 1);
        return next;
    }

    @Override
    public int read(byte[] buffer, int offset, int length) throws IOException {
        int read = in.read(buffer, offset, length);
        add(Math.max(read, 0));
        return read;
    }

    private void add(int bytes) {
        if (count.addAndGet(bytes) > limit) {
            throw Limits.expandsTooFar();
        }
    }
}
