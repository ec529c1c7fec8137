package dev.memwarden.engine.recall;

import dev.memwarden.engine.Draft;

/** Assigns importance at write time. */
public final class Importance {
    private Importance() {}

    public static int of(Draft draft) {
        return 5;
    }
}
