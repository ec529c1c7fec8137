package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.VaultOptions;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;

/** The median time of one durable write, in a vault with no detectors and in one with all of them. */
record ScreeningCost(double withoutMillis, double withMillis) {
    private static final int WARM_UP = 400;
    private static final int MEASURED = 600;

    static ScreeningCost measure(List<Draft> turns) throws IOException {
        VaultOptions options = VaultOptions.defaults().withEmbeddingCacheSize(0);
        try (ScratchVault bare = ScratchVault.create(options.withDetectors(List.of()));
                ScratchVault screened = ScratchVault.create(options)) {
            List<ScratchVault> vaults = List.of(bare, screened);
            long[][] nanos = new long[2][WARM_UP + MEASURED];
            for (int i = 0; i < WARM_UP + MEASURED; i++) {
                // They take turns to go first, so that a busy machine and warm caches treat both alike.
                for (int which : List.of(i % 2, 1 - i % 2)) {
                    long start = System.nanoTime();
                    vaults.get(which).write(List.of(turns.get(i)));
                    nanos[which][i] = System.nanoTime() - start;
                }
            }
            return new ScreeningCost(median(nanos[0]), median(nanos[1]));
        }
    }

    private static double median(long[] nanos) {
        return Arrays.stream(nanos).skip(WARM_UP).sorted().toArray()[MEASURED / 2] / 1e6;
    }
}
