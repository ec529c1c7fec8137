package dev.memwarden.readers.input;

import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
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
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        byte[] block = new byte[Math.min(length, 1 << 13)];
        try {
            for (int read;
                    bytes.size() < length
                            && (read = in.read(block, 0, Math.min(block.length, length - bytes.size()))) >= 0; ) {
                bytes.write(block, 0, read);
            }
        } catch (EOFException | ZipException damaged) {
            // The pass that reads the records meets the damage again, and names its place.
        }
        return bytes.toByteArray();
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
