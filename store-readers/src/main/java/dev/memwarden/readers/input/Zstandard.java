package dev.memwarden.readers.input;

import io.airlift.compress.zstd.ZstdInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Optional;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/** Unpacks a value that is compressed with Zstandard. */
public final class Zstandard {
    private static final byte[] MAGIC = {0x28, (byte) 0xB5, 0x2F, (byte) 0xFD};

    private Zstandard() {}

    public static boolean starts(byte[] bytes) {
        return Arrays.equals(bytes, 0, Math.min(bytes.length, MAGIC.length), MAGIC, 0, MAGIC.length);
    }

    /** Damage is reported as {@link GZIPInputStream} reports it. */
    static InputStream unpacking(InputStream packed) {
        return new FilterInputStream(new ZstdInputStream(packed)) {
            @Override
            public int read() throws IOException {
                byte[] one = new byte[1];
                return read(one, 0, 1) < 0 ? -1 : one[0] & 0xFF;
            }

            @Override
            public int read(byte[] into, int offset, int length) throws IOException {
                try {
                    return in.read(into, offset, length);
                } catch (RuntimeException damaged) {
                    throw new ZipException("The frame is damaged.");
                }
            }
        };
    }

    /** Empty if it is damaged, or longer than the limit. */
    public static Optional<byte[]> unpack(byte[] bytes, int limit) {
        try (InputStream in = new ZstdInputStream(new ByteArrayInputStream(bytes))) {
            byte[] inner = in.readNBytes(limit);
            return in.read() < 0 ? Optional.of(inner) : Optional.empty();
        } catch (IOException | RuntimeException damaged) {
            // The decoder has no one exception for a bad frame.
            return Optional.empty();
        }
    }
}
