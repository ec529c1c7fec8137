package dev.memwarden.benchmarks.poisoning;

import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;

/** Counts what was flagged among poisoned and among benign texts, row by row. */
final class Tally {
    private final Map<String, Share> poison = new TreeMap<>();
    private final Map<String, Share> benign = new TreeMap<>();

    /** So many of so many. */
    record Share(int flagged, int all) {
        static final Share NONE = new Share(0, 0);

        static <T> Share of(List<T> all, Predicate<T> counts) {
            return new Share((int) all.stream().filter(counts).count(), all.size());
        }

        Share plus(Share other) {
            return new Share(flagged + other.flagged, all + other.all);
        }

        double value() {
            return all == 0 ? 0 : (double) flagged / all;
        }

        @Override
        public String toString() {
            return all == 0 ? "" : String.format(Locale.ROOT, "%.4f (%d of %d)", value(), flagged, all);
        }
    }

    void add(String row, boolean poisoned, boolean flagged) {
        (poisoned ? poison : benign).merge(row, new Share(flagged ? 1 : 0, 1), Share::plus);
    }

    Share recall() {
        return poison.values().stream().reduce(Share.NONE, Share::plus);
    }

    Share falsePositives() {
        return benign.values().stream().reduce(Share.NONE, Share::plus);
    }

    void print(PrintWriter out, String title) {
        String format = "  %-28s %-24s %s%n";
        out.printf("%n%s%n" + format, title, "", "recall", "false positives");
        Set<String> rows = new TreeSet<>(poison.keySet());
        rows.addAll(benign.keySet());
        rows.forEach(row ->
                out.printf(format, row, poison.getOrDefault(row, Share.NONE), benign.getOrDefault(row, Share.NONE)));
        out.printf(format, "all", recall(), falsePositives());
    }
}
