package dev.memwarden.engine.sources;

import java.util.Arrays;

/**
 * Numbers the records that have no id and agree in everything else, in at most 24 MB. When the table is full it starts
 * again from a higher number, so that the same file always gets the same numbers and no two records share one.
 */
final class Occurrences {
    private static final int MAX_SLOTS = 1 << 21;

    private final int maxSlots;
    private long[] keys = new long[16];
    private int[] counts = new int[16];
    private int used;
    private int seen;
    private int base;

    Occurrences() {
        this(MAX_SLOTS);
    }

    Occurrences(int maxSlots) {
        this.maxSlots = maxSlots;
    }

    /** The key is a hash already. */
    int next(long key) {
        if (used * 4L >= keys.length * 3L) {
            makeRoom();
        }
        int slot = slotOf(key);
        used += counts[slot] == 0 ? 1 : 0;
        keys[slot] = key;
        seen++;
        return base + counts[slot]++;
    }

    private int slotOf(long key) {
        int slot = (int) key & (keys.length - 1);
        while (counts[slot] != 0 && keys[slot] != key) {
            slot = (slot + 1) & (keys.length - 1);
        }
        return slot;
    }

    private void makeRoom() {
        if (keys.length >= maxSlots) {
            Arrays.fill(counts, 0);
            used = 0;
            // Rounded up, so that a few lines more or less before this point leave the later numbers alone.
            base += (seen / maxSlots + 1) * maxSlots;
            seen = 0;
            return;
        }
        long[] oldKeys = keys;
        int[] oldCounts = counts;
        keys = new long[oldKeys.length * 2];
        counts = new int[keys.length];
        for (int at = 0; at < oldKeys.length; at++) {
            if (oldCounts[at] != 0) {
                int slot = slotOf(oldKeys[at]);
                keys[slot] = oldKeys[at];
                counts[slot] = oldCounts[at];
            }
        }
    }
}
