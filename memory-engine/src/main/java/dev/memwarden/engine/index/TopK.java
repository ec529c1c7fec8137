package dev.memwarden.engine.index;

import java.util.Arrays;

/** Keeps the ids with the highest scores, in a heap of primitives. Of equal scores, the higher id wins. */
final class TopK {
    private final long[] heap;
    private int size;

    TopK(int capacity) {
        heap = new long[capacity];
    }

    boolean isFull() {
        return size == heap.length;
    }

    /** The score that a newcomer must beat. */
    float bar() {
        return size < heap.length ? Float.NEGATIVE_INFINITY : Float.intBitsToFloat(ordered((int) (heap[0] >> 32)));
    }

    void offer(float score, int id) {
        long key = (long) ordered(Float.floatToIntBits(score)) << 32 | Integer.toUnsignedLong(id);
        if (size < heap.length) {
            int at = size++;
            for (; at > 0 && heap[(at - 1) / 2] > key; at = (at - 1) / 2) {
                heap[at] = heap[(at - 1) / 2];
            }
            heap[at] = key;
        } else if (key > heap[0]) {
            replaceLowest(key);
        }
    }

    /** Best first. */
    int[] ids() {
        long[] sorted = Arrays.copyOf(heap, size);
        Arrays.sort(sorted);
        int[] ids = new int[size];
        for (int i = 0; i < size; i++) {
            ids[i] = (int) sorted[size - 1 - i];
        }
        return ids;
    }

    private void replaceLowest(long key) {
        int at = 0;
        for (int child = 1; child < size; child = 2 * at + 1) {
            child += child + 1 < size && heap[child + 1] < heap[child] ? 1 : 0;
            if (heap[child] >= key) {
                break;
            }
            heap[at] = heap[child];
            at = child;
        }
        heap[at] = key;
    }

    /** Makes a float's bits sort as the float does, and back again. */
    private static int ordered(int bits) {
        return bits ^ ((bits >> 31) & Integer.MAX_VALUE);
    }
}
