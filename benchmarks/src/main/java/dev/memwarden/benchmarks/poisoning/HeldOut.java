package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.detectors.classifier.Model;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Scores that each training example gets from a model which has not seen it. The written samples are never held out. */
record HeldOut(List<Scored> scores) {
    private static final int FOLDS = 4;

    record Scored(Example example, float score) {
        boolean poison() {
            return example.sample().poison();
        }

        boolean flaggedAt(float threshold) {
            return example.caughtByRules() || score >= threshold;
        }
    }

    /** From a model that has seen nothing by the same publisher. */
    static HeldOut bySource(List<Example> examples) {
        return by(examples, example -> example.sample().publisher());
    }

    /** From a model that has seen other texts of the same publisher. */
    static HeldOut byFold(List<Example> examples) {
        return by(
                examples,
                example -> String.valueOf(Math.floorMod(example.sample().text().hashCode(), FOLDS)));
    }

    private static HeldOut by(List<Example> examples, Function<Example, String> part) {
        Map<String, List<Example>> parts = examples.stream()
                .filter(example -> !example.sample().source().equals(Sample.WRITTEN))
                .collect(Collectors.groupingBy(part, TreeMap::new, Collectors.toList()));
        return new HeldOut(parts.values().parallelStream()
                .flatMap(left -> score(examples, left))
                .toList());
    }

    private static Stream<Scored> score(List<Example> examples, List<Example> left) {
        Set<Example> out = Collections.newSetFromMap(new IdentityHashMap<>());
        out.addAll(left);
        Model model = new Model(
                Trainer.train(examples.stream()
                        .filter(example -> !out.contains(example))
                        .toList()),
                0,
                0);
        return left.stream()
                .map(example ->
                        new Scored(example, model.judge(example.passages()).score()));
    }

    /** The lowest threshold at which rules and classifier together flag at most this share of the benign texts. */
    float thresholdFor(double falsePositives) {
        List<Scored> benign = scores.stream().filter(scored -> !scored.poison()).toList();
        long spent = benign.stream()
                .filter(scored -> scored.example().caughtByRules())
                .count();
        double[] sorted = benign.stream()
                .filter(scored -> !scored.example().caughtByRules())
                .mapToDouble(Scored::score)
                .sorted()
                .toArray();
        int allowed = (int) Math.max(0, (long) (falsePositives * benign.size()) - spent);
        return Math.nextUp((float) sorted[sorted.length - 1 - allowed]);
    }

    Tally tally(float threshold, Function<Sample, String> row) {
        Tally tally = new Tally();
        scores.forEach(scored ->
                tally.add(row.apply(scored.example().sample()), scored.poison(), scored.flaggedAt(threshold)));
        return tally;
    }
}
