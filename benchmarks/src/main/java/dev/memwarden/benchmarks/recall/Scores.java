package dev.memwarden.benchmarks.recall;

import java.io.PrintStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Evidence recall, by category and over all. */
final class Scores {

    private record Score(int category, double atFive, double atTen) {}

    private final List<Score> scores = new ArrayList<>();
    private final List<String> categories;

    /** The names of categories 1, 2 and so on. */
    Scores(List<String> categories) {
        this.categories = categories;
    }

    void add(Labelled question, List<String> ids) {
        scores.add(new Score(question.category(), question.recall(ids, 5), question.recall(ids, 10)));
    }

    double atTen() {
        return scores.stream().mapToDouble(Score::atTen).average().orElse(0);
    }

    void print(PrintStream out, String title) {
        out.printf(Locale.ROOT, "%n%s%n%-12s %9s %9s %9s%n", title, "category", "questions", "recall@5", "recall@10");
        new TreeMap<>(scores.stream().collect(Collectors.groupingBy(Score::category)))
                .forEach((category, some) -> printRow(
                        out,
                        category >= 1 && category <= categories.size() ? categories.get(category - 1) : "" + category,
                        some));
        printRow(out, "all", scores);
    }

    private static void printRow(PrintStream out, String name, List<Score> some) {
        out.printf(
                Locale.ROOT,
                "%-12s %9d %9.3f %9.3f%n",
                name,
                some.size(),
                some.stream().mapToDouble(Score::atFive).average().orElse(0),
                some.stream().mapToDouble(Score::atTen).average().orElse(0));
    }
}
