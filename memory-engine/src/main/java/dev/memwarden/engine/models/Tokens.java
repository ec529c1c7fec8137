package dev.memwarden.engine.models;

import java.util.Arrays;

/** A growing list of word pieces, each with the place of its word in the text. */
final class Tokens {
    private int[] ids = new int[64];
    private int[] starts = new int[64];
    private int size;

    void add(int id, int wordStart) {
        if (size == ids.length) {
            ids = Arrays.copyOf(ids, size * 2);
            starts = Arrays.copyOf(starts, size * 2);
        }
        ids[size] = id;
        starts[size++] = wordStart;
    }

    int size() {
        return size;
    }

    int start(int token) {
        return starts[token];
    }

    void truncate(int newSize) {
        size = newSize;
    }

    int[] ids(int from, int to) {
        return Arrays.copyOfRange(ids, from, to);
    }
}
