package dev.memwarden.benchmarks.speed;

import java.io.PrintStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;

/** Prints each result as it comes, as a row of a Markdown table. */
final class Table {
    private final PrintStream out;
    private int missed;

    Table(PrintStream out) {
        this.out = out;
        out.println("| Work | Memwarden | Beside | Result | Target | Met |\n|---|---|---|---|---|---|");
    }

    void atMost(String work, String ours, String beside, double result, double most) {
        row(work, ours, beside, figure(result), "at most " + figure(most), result <= most);
    }

    void atLeast(String work, String ours, String beside, double result, double least) {
        row(work, ours, beside, figure(result), "at least " + figure(least), result >= least);
    }

    /** The result is how many times faster Memwarden is at the median. A target of 0 only reports it. */
    void faster(String work, Timings ours, String peer, Timings theirs, double target) {
        double times = theirs.median() / ours.median();
        String beside = peer + ": " + theirs.describe(50);
        if (target > 0) {
            row(
                    work,
                    ours.describe(50),
                    beside,
                    figure(times) + "× as fast",
                    "at least " + figure(target) + "×",
                    times >= target);
        } else {
            report(work, ours.describe(50), beside, figure(times) + "× as fast");
        }
    }

    /** The result is how many times as long Memwarden takes, at that percentile. */
    void within(String work, Timings ours, String floor, Timings base, int percentile, double most) {
        double times = ours.percentile(percentile) / base.percentile(percentile);
        row(
                work,
                ours.describe(percentile),
                floor + ": " + base.describe(percentile),
                figure(times) + "× as long",
                "at most " + figure(most) + "×",
                times <= most);
    }

    void report(String work, String ours, String beside, String result) {
        out.println("| " + String.join(" | ", work, ours, beside, result, "", "") + " |");
    }

    void notRun(String work, String why) {
        row(work, "not run", why, "", "", false);
    }

    int missed() {
        return missed;
    }

    static String figure(double value) {
        return Double.isFinite(value)
                ? BigDecimal.valueOf(value)
                        .round(new MathContext(3))
                        .stripTrailingZeros()
                        .toPlainString()
                : "?";
    }

    static String count(int number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    private void row(String work, String ours, String beside, String result, String target, boolean met) {
        missed += met ? 0 : 1;
        out.println("| " + String.join(" | ", work, ours, beside, result, target, met ? "yes" : "no") + " |");
    }
}
