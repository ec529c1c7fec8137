package dev.memwarden.engine.models;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Token ids as a cache's key. They spell their text, so an erasure must clear whatever keeps them. */
record Pieces(int[] ids) {
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pieces pieces && Arrays.equals(ids, pieces.ids);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(ids);
    }
}
