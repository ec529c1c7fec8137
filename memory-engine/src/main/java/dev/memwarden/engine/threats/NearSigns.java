package dev.memwarden.engine.threats;

import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Finds, for each new vector, those whose signs differ from its own in the fewest places. Vectors are sorted by one band
 * of bits after another, and each is compared with a fixed number of others in its bucket, so the time is linear.
 */
final class NearSigns {
    static final int KEPT = 8;

    private static final int WINDOW = 20;
    private static final int MOST_BANDS = 40;

    /** The share of differing signs at a cosine of about 0.55. */
    private static final double FARTHEST = 0.315;

    private final long[][] signs;
    private final int firstNew;
    private final int[] nearest;
    private final short[] distances;

    /** The vectors from {@code firstNew} on are new. */
    NearSigns(long[][] signs, int firstNew) {
        this.signs = signs;
        this.firstNew = firstNew;
        nearest = new int[(signs.length - firstNew) * KEPT];
        distances = new short[nearest.length];
        int bits = signs[0].length * Long.SIZE;
        Arrays.fill(nearest, -1);
        Arrays.fill(distances, (short) (bits * FARTHEST));
        int width = Math.max(2, Math.min(12, 29 - Integer.numberOfLeadingZeros(signs.length)));
        for (int band = 0; band < Math.min(MOST_BANDS, bits / width); band++) {
            compareWithinBuckets(band * width, width);
        }
    }

    static int distance(long[] a, long[] b) {
        int differing = 0;
        for (int i = 0; i < a.length; i++) {
            differing += Long.bitCount(a[i] ^ b[i]);
        }
        return differing;
    }

    /** The candidates for a new vector that may have this cosine to it, allowing for what signs cannot tell. */
    IntStream of(int index, double leastCosine) {
        double limit = (Math.acos(leastCosine) / Math.PI + 0.05) * signs[0].length * Long.SIZE;
        int base = (index - firstNew) * KEPT;
        return index < firstNew
                ? IntStream.empty()
                : IntStream.range(base, base + KEPT)
                        .filter(slot -> nearest[slot] >= 0 && distances[slot] <= limit)
                        .map(slot -> nearest[slot]);
    }

    private void compareWithinBuckets(int firstBit, int width) {
        int[] ends = new int[(1 << width) + 1];
        for (long[] code : signs) {
            ends[bucket(code, firstBit, width) + 1]++;
        }
        Arrays.parallelPrefix(ends, Integer::sum);
        int[] starts = ends.clone();
        int[] order = new int[signs.length];
        for (int index = 0; index < signs.length; index++) {
            int bucket = bucket(signs[index], firstBit, width);
            int place = ends[bucket]++;
            order[place] = index;
            for (int other = Math.max(starts[bucket], place - WINDOW); index >= firstNew && other < place; other++) {
                int distance = distance(signs[index], signs[order[other]]);
                offer(index, order[other], distance);
                offer(order[other], index, distance);
            }
        }
    }

    private static int bucket(long[] code, int firstBit, int width) {
        int word = firstBit / Long.SIZE;
        int shift = firstBit % Long.SIZE;
        long bits = code[word] >>> shift;
        if (shift + width > Long.SIZE) {
            bits |= code[word + 1] << (Long.SIZE - shift);
        }
        return (int) bits & ((1 << width) - 1);
    }

    /** Keeps each list sorted by distance. */
    private void offer(int to, int candidate, int distance) {
        int base = (to - firstNew) * KEPT;
        if (to < firstNew || distance >= distances[base + KEPT - 1]) {
            return;
        }
        for (int slot = base; slot < base + KEPT; slot++) {
            if (nearest[slot] == candidate) {
                return;
            }
        }
        int slot = base + KEPT - 1;
        for (; slot > base && distances[slot - 1] > distance; slot--) {
            nearest[slot] = nearest[slot - 1];
            distances[slot] = distances[slot - 1];
        }
        nearest[slot] = candidate;
        distances[slot] = (short) distance;
    }
}
