package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.detectors.classifier.Features;
import dev.memwarden.detectors.classifier.Passage;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;

/**
 * Multiple-instance logistic regression. A label belongs to a whole text, so each step moves the sentences that score
 * highest in it, and the model works out for itself which one is the injection.
 */
final class Trainer {
    private static final int EPOCHS = 8;
    /** The result is the mean of the last epochs' weights, which depends less on the order of the examples. */
    private static final int AVERAGED_EPOCHS = 5;

    private static final float RATE = 0.7f;
    private static final float BIAS = -4;

    /** The share of features hidden at each step, so that no verdict rests on a few of them. */
    private static final float DROPOUT = 0.25f;

    /** The share of steps that see no words, so that the cues can stand alone in a language with no examples. */
    private static final float CUES_ONLY = 0.35f;

    private static final double TYPICAL_GROUP = 200;
    private static final double NEGLIGIBLE = 0.002;

    private final float[] weights = new float[Features.SIZE];
    private final float[] squares = new float[Features.SIZE];
    private final Random random = new Random(1);

    private Trainer() {}

    /** The same examples always give the same weights. */
    static float[] train(List<Example> examples) {
        Map<String, Long> sizes =
                examples.stream().collect(Collectors.groupingBy(Trainer::group, Collectors.counting()));
        List<Example> order = new ArrayList<>(examples);
        Trainer trainer = new Trainer();
        float[] mean = new float[Features.SIZE];
        for (int epoch = 0; epoch < EPOCHS; epoch++) {
            Collections.shuffle(order, trainer.random);
            for (Example example : order) {
                // A large source would otherwise teach its own style in place of what injections share.
                trainer.learn(example, Math.min(2, Math.sqrt(TYPICAL_GROUP / sizes.getOrDefault(group(example), 1L))));
            }
            for (int i = 0; epoch >= EPOCHS - AVERAGED_EPOCHS && i < mean.length; i++) {
                mean[i] += trainer.weights[i] / AVERAGED_EPOCHS;
            }
        }
        return mean;
    }

    private static String group(Example example) {
        return example.sample().source() + "/" + example.sample().family();
    }

    private void learn(Example example, double weight) {
        boolean cuesOnly = random.nextFloat() < CUES_ONLY;
        List<Passage> passages = example.passages().stream()
                .map(passage -> thinned(passage, cuesOnly))
                .toList();
        double[] scores = passages.stream()
                .mapToDouble(passage -> passage.score(weights) / (1 - DROPOUT))
                .toArray();
        double best = Arrays.stream(scores).max().orElseThrow();
        double[] attention =
                Arrays.stream(scores).map(score -> StrictMath.exp(score - best)).toArray();
        double total = Arrays.stream(attention).sum();
        double error = weight * ((example.sample().poison() ? 1 : 0) - 1 / (1 + StrictMath.exp(-best - BIAS)));
        for (int i = 0; i < scores.length; i++) {
            double share = error * attention[i] / total;
            if (Math.abs(share) > NEGLIGIBLE) {
                step(passages.get(i), (float) share / passages.get(i).norm() / (1 - DROPOUT));
            }
        }
    }

    /** AdaGrad. */
    private void step(Passage passage, float share) {
        for (int feature : passage.features()) {
            int index = Features.index(feature);
            float gradient = share * Features.value(feature);
            squares[index] += gradient * gradient;
            weights[index] += RATE * gradient / (float) Math.sqrt(squares[index] + 1);
        }
    }

    private Passage thinned(Passage passage, boolean cuesOnly) {
        int[] kept = new int[passage.features().length];
        int count = 0;
        for (int feature : passage.features()) {
            if ((!cuesOnly || Features.isCue(feature)) && random.nextFloat() >= DROPOUT) {
                kept[count++] = feature;
            }
        }
        return new Passage(passage.start(), passage.end(), Arrays.copyOf(kept, count), passage.mass());
    }
}
