package dev.memwarden.engine.index;

import dev.memwarden.engine.models.Chunk;
import dev.memwarden.engine.models.Vectors;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;

/** The sign of every number of every chunk's vector, in one array. A scan of it narrows a search to a few hundred. */
final class SignCodes {
    private static final int RING_GROWTH = 4;

    private long[] codes = new long[0];
    private int[] slots = new int[0];
    private int size;

    /** The number of longs in a code, as one byte, and then each chunk's code. */
    static byte[] pack(List<Chunk> chunks) {
        int width = chunks.isEmpty() ? 0 : Vectors.signs(chunks.get(0).vector()).length;
        ByteBuffer out =
                ByteBuffer.allocate(1 + chunks.size() * width * Long.BYTES).put((byte) width);
        chunks.forEach(chunk -> Arrays.stream(Vectors.signs(chunk.vector())).forEach(out::putLong));
        return out.array();
    }

    /** The fewest signs in which any of a memory's packed codes differs from this one. */
    static int leastDistance(byte[] packed, long[] code) {
        ByteBuffer in = ByteBuffer.wrap(packed).position(Math.min(1, packed.length));
        int least = Integer.MAX_VALUE;
        while (in.remaining() >= code.length * Long.BYTES) {
            int distance = 0;
            for (long bits : code) {
                distance += Long.bitCount(bits ^ in.getLong());
            }
            least = Math.min(least, distance);
        }
        return least;
    }

    void add(int slot, byte[] packed) {
        ByteBuffer in = ByteBuffer.wrap(packed);
        int width = in.hasRemaining() ? Byte.toUnsignedInt(in.get()) : 0;
        while (width > 0 && in.remaining() >= width * Long.BYTES) {
            if (size == slots.length) {
                slots = Arrays.copyOf(slots, size + size / 4 + 64);
                codes = Arrays.copyOf(codes, slots.length * width);
            }
            for (int i = 0; i < width; i++) {
                codes[size * width + i] = in.getLong();
            }
            slots[size++] = slot;
        }
    }

    /** The slots of the admitted chunks that differ from the code in the fewest signs. A slot may come twice. */
    int[] nearest(long[] code, int count, IntPredicate admitted) {
        short[] distances = new short[size];
        int[] atDistance = new int[code.length * Long.SIZE + 1];
        for (int chunk = 0; chunk < size; chunk++) {
            int distance = distance(code, chunk * code.length);
            distances[chunk] = (short) distance;
            atDistance[distance]++;
        }
        // Asking about admission costs a cache miss, so only the nearest are asked about, in ever wider rings.
        TopK best = new TopK(count);
        long wanted = count;
        for (int to = 0, within = 0; to < atDistance.length && !best.isFull(); wanted *= RING_GROWTH) {
            int from = to;
            do {
                within += atDistance[to++];
            } while (to < atDistance.length && within < wanted);
            offerRing(distances, from, to, admitted, best);
        }
        return best.ids();
    }

    private void offerRing(short[] distances, int from, int to, IntPredicate admitted, TopK best) {
        for (int chunk = 0; chunk < distances.length; chunk++) {
            int distance = distances[chunk];
            if (distance < to && distance >= from && admitted.test(slots[chunk])) {
                best.offer(-distance, slots[chunk]);
            }
        }
    }

    private int distance(long[] code, int from) {
        long[] all = codes;
        int distance = 0;
        int i = 0;
        // Six longs are the bundled model's whole code. Written out, the scan is twice as fast.
        for (; i + 6 <= code.length; i += 6) {
            distance += Long.bitCount(all[from + i] ^ code[i])
                    + Long.bitCount(all[from + i + 1] ^ code[i + 1])
                    + Long.bitCount(all[from + i + 2] ^ code[i + 2])
                    + Long.bitCount(all[from + i + 3] ^ code[i + 3])
                    + Long.bitCount(all[from + i + 4] ^ code[i + 4])
                    + Long.bitCount(all[from + i + 5] ^ code[i + 5]);
        }
        for (; i < code.length; i++) {
            distance += Long.bitCount(all[from + i] ^ code[i]);
        }
        return distance;
    }
}
