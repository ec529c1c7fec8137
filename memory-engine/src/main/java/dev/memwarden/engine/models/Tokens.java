package dev.memwarden.engine.models;

import java.util.Arrays;

/**
 * A text's tokens, each with its place in UTF-16 units. Granite's include the space before a word, and those that share a
 * character each cover all of it. BERT's each cover their whole word.
 */
public final class Tokens {
    private int[] ids = new int[64];
    private int[] starts = new int[64];
    private int[] ends = new int[64];
    private int size;

    Tokens() {}

    void add(int id, int start, int end) {
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, size * 2);
            starts = Arrays.copyOf(starts, size * 2);
            ends = Arrays.copyOf(ends, size * 2);
        }
        ids[size] = id;
        starts[size] = start;
        ends[size++] = end;
    }

    public int size() {
        return size;
    }

    public int start(int token) {
        return starts[token];
    }

    /** Exclusive. */
    public int end(int token) {
        return ends[token];
    }

    void truncate(int newSize) {
        size = newSize;
    }

    public int[] ids(int from, int to) {
        return Arrays.copyOfRange(ids, from, to);
    }

    /** The ids of the first tokens, at most so many. */
    int[] first(int count) {
        return ids(0, Math.min(size, count));
    }
}
