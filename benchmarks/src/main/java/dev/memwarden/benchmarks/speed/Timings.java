package dev.memwarden.benchmarks.speed;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** How long each of many calls took, in milliseconds and in order. */
record Timings(double[] millis) {
    private static final int ROUNDS = 5;

    static Timings of(int calls, IntConsumer call) {
        return alternating(calls, call).get(0);
    }

    /** Takes the sides in turn, so that a noisy moment hits them alike. */
    static List<Timings> alternating(int calls, IntConsumer... sides) {
        double[][] millis = new double[sides.length][calls];
        for (int call = 0; call < calls; call++) {
            for (int side = 0; side < sides.length; side++) {
                long start = System.nanoTime();
                sides[side].accept(call);
                millis[side][call] = (System.nanoTime() - start) / 1e6;
            }
        }
        return Arrays.stream(millis).map(Timings::new).toList();
    }

    static double seconds(Runnable work) {
        return of(1, call -> work.run()).millis[0] / 1000;
    }

    double median() {
        return percentile(50);
    }

    double percentile(int rank) {
        double[] sorted = millis.clone();
        Arrays.sort(sorted);
        return sorted[Math.max(0, (int) Math.ceil(rank / 100.0 * sorted.length) - 1)];
    }

    /** The percentile, and its lowest and highest value over five consecutive rounds. */
    String describe(int rank) {
        int rounds = Math.min(ROUNDS, millis.length);
        DoubleSummaryStatistics spread = IntStream.range(0, rounds)
                .mapToObj(round -> Arrays.copyOfRange(
                        millis, round * millis.length / rounds, (round + 1) * millis.length / rounds))
                .mapToDouble(round -> new Timings(round).percentile(rank))
                .summaryStatistics();
        return Table.figure(percentile(rank)) + " ms (" + Table.figure(spread.getMin()) + "–"
                + Table.figure(spread.getMax()) + ")";
    }
}
