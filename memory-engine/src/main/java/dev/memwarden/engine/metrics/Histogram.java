package dev.memwarden.engine.metrics;

import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Latencies in buckets of eight to a doubling, so that they can be added up and a percentile is within 5%. */
public final class Histogram {
    private static final int PER_DOUBLING = 8;
    private static final int BUCKETS = 256;
    private static final int ENTRY_BYTES = 1 + Integer.BYTES;

    private final long[] counts = new long[BUCKETS];
    private long total;

    public void add(long nanos) {
        double micros = Math.max(1, nanos / 1000.0);
        counts[(int) Math.min(BUCKETS - 1, PER_DOUBLING * Math.log(micros) / Math.log(2))]++;
        total++;
    }

    public void add(Histogram other) {
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            counts[bucket] += other.counts[bucket];
        }
        total += other.total;
    }

    /** Adds what {@link #encode} wrote. */
    public void add(byte @Nullable [] encoded) {
        ByteBuffer in = ByteBuffer.wrap(encoded == null ? new byte[0] : encoded);
        while (in.remaining() >= ENTRY_BYTES) {
            int bucket = Byte.toUnsignedInt(in.get());
            long count = Integer.toUnsignedLong(in.getInt());
            counts[bucket] += count;
            total += count;
        }
    }

    long count() {
        return total;
    }

    /** The buckets in use, each as its number and its count. */
    public byte[] encode() {
        ByteBuffer out = ByteBuffer.allocate(BUCKETS * ENTRY_BYTES);
        for (int bucket = 0; bucket < BUCKETS; bucket++) {
            if (counts[bucket] > 0) {
                out.put((byte) bucket).putInt((int) counts[bucket]);
            }
        }
        return Arrays.copyOf(out.array(), out.position());
    }

    public Activity.Latency summary() {
        return new Activity.Latency(total, millisAt(0.50), millisAt(0.95), millisAt(0.99));
    }

    private double millisAt(double share) {
        long rank = (long) Math.ceil(share * total);
        long seen = 0;
        for (int bucket = 0; bucket < BUCKETS && total > 0; bucket++) {
            seen += counts[bucket];
            if (seen >= rank) {
                return Math.round(Math.pow(2, (bucket + 0.5) / PER_DOUBLING)) / 1000.0;
            }
        }
        return 0;
    }
}
