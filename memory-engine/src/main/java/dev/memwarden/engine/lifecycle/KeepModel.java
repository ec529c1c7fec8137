package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.knowledge.TopicWords;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.DatePhrases;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/**
 * A logistic regression that says how likely a turn is to be needed. It sees only the form of a turn and none of its
 * words, so nothing that one user said can reach another through it. It is trained when needed and never stored.
 */
final class KeepModel {
    private static final int MIN_NEEDED_TURNS = 20;
    private static final int MAX_USERS = 50;
    private static final int MAX_EXAMPLES = 6000;
    private static final int MAX_TEXT = 4000;
    private static final int EPOCHS = 300;
    private static final double RATE = 0.5;
    private static final double SHRINKAGE = 0.002;
    private static final List<Pattern> COUNTED = Stream.of(
                    "\\b(?:I|[Mm]y|me|[Ww]e|[Oo]ur)\\b",
                    "(?i)\\byour?\\b",
                    "\\?",
                    "!",
                    "\\d+",
                    "(?<=\\p{Ll} )\\p{Lu}\\p{Ll}",
                    "\\p{L}{2}ed\\b",
                    "[\"“\\[`]",
                    ",",
                    "(?i)\\b(?:thanks?|wow|great|glad|awesome|sorry|bye|ok|okay)\\b")
            .map(Pattern::compile)
            .toList();

    private record Example(double[] features, boolean needed) {}

    private final double[] weights;
    private final double[] means;

    private KeepModel(List<Example> examples) {
        int size = examples.get(0).features().length;
        weights = new double[size];
        means = new double[size];
        // The first feature is the constant, which is not centred.
        for (Example example : examples) {
            for (int i = 1; i < size; i++) {
                means[i] += example.features()[i] / examples.size();
            }
        }
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            descend(examples);
        }
    }

    /**
     * Learns from the users whom the key reaches and who have some use on record. Where the host has given feedback, that says which turns were
     * needed; else being served does. Empty until there are enough of both sorts.
     */
    static Optional<KeepModel> train(Sql sql, MemoryRows rows, Actor actor) {
        List<MemoryRow> recentlyUsed = rows.where(
                sql,
                "row IN (SELECT max(memory) FROM (SELECT memory FROM heat WHERE uses > 0 OR feedback <> 0 ORDER BY memory DESC LIMIT ?)"
                        + " JOIN memory ON row = memory GROUP BY space)",
                MAX_EXAMPLES);
        Scope bound = actor.scope();
        List<MemoryRow> users = recentlyUsed.stream()
                .filter(row ->
                        bound == null || actor.reaches(row.memory().scope().withAgent(bound.agent())))
                .limit(MAX_USERS)
                .toList();
        List<Example> examples = new ArrayList<>();
        users.forEach(user -> examples.addAll(examples(sql, rows, user.space(), MAX_EXAMPLES / users.size())));
        long needed = examples.stream().filter(Example::needed).count();
        return Math.min(needed, examples.size() - needed) < MIN_NEEDED_TURNS
                ? Optional.empty()
                : Optional.of(new KeepModel(examples));
    }

    double chanceOfUse(Memory turn) {
        return chance(features(turn));
    }

    private static List<Example> examples(Sql sql, MemoryRows rows, long space, int limit) {
        List<MemoryRow> turns = rows.where(
                sql,
                "space = ? AND kind = 'turn' AND +" + Visibility.CURRENT + " ORDER BY row DESC LIMIT ?",
                space,
                limit);
        List<Long> numbers = turns.stream().map(MemoryRow::row).toList();
        String among = "SELECT memory FROM heat WHERE memory IN " + Sql.LIST;
        Set<Long> helpful = new HashSet<>(sql.numbers(among + " AND feedback > 0", numbers));
        Set<Long> needed = helpful.size() >= MIN_NEEDED_TURNS
                ? helpful
                : new HashSet<>(sql.numbers(among + " AND (feedback > 0 OR (uses > 0 AND feedback = 0))", numbers));
        return turns.stream()
                .map(turn -> new Example(features(turn.memory()), needed.contains(turn.row())))
                .toList();
    }

    private static double[] features(Memory turn) {
        String text = Texts.head(turn.text(), MAX_TEXT);
        DoubleStream form = DoubleStream.of(
                1,
                Math.log1p(text.length()),
                Math.log1p(TopicWords.of(text).size()),
                turn.importance() / 5.0,
                turn.origin() == Origin.USER ? 1 : 0,
                turn.origin() == Origin.TOOL ? 1 : 0,
                DatePhrases.find(text, turn.time()).isEmpty() ? 0 : 1);
        return DoubleStream.concat(
                        form,
                        COUNTED.stream()
                                .mapToDouble(pattern -> Math.log1p(
                                        (double) pattern.matcher(text).results().count())))
                .toArray();
    }

    private void descend(List<Example> examples) {
        double[] gradient = new double[weights.length];
        for (Example example : examples) {
            double error = chance(example.features()) - (example.needed() ? 1 : 0);
            for (int i = 0; i < weights.length; i++) {
                gradient[i] += error * (example.features()[i] - means[i]) / examples.size();
            }
        }
        for (int i = 0; i < weights.length; i++) {
            weights[i] -= RATE * (gradient[i] + SHRINKAGE * weights[i]);
        }
    }

    private double chance(double[] features) {
        double sum = 0;
        for (int i = 0; i < weights.length; i++) {
            sum += weights[i] * (features[i] - means[i]);
        }
        return 1 / (1 + Math.exp(-sum));
    }
}
