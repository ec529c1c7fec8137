package dev.memwarden.benchmarks.recall;

import dev.memwarden.engine.recall.Signal;
import java.util.Arrays;
import java.util.List;

/**
 * Fits the ranking's weights: a softmax over each question's candidates should put its mass on the evidence. The loss
 * is convex, so damped Newton steps from zero reach the one answer, and no shipped weight leaks into a fold.
 */
final class WeightFit {
    private static final int STEPS = 12;
    private static final double RIDGE = 1.0;
    private static final int SIZE = Signal.FITTED;

    /** One question's candidates, and which of them are evidence. */
    record Example(List<double[]> candidates, List<double[]> evidence) {}

    private WeightFit() {}

    /** All the weights, with those that are not fitted as they ship. */
    static double[] fit(List<Example> examples) {
        double[] weights = Signal.weights();
        Arrays.fill(weights, 0, SIZE, 0);
        for (int step = 0; step < STEPS; step++) {
            // The Hessian, with the gradient as its last column.
            double[][] system = new double[SIZE][SIZE + 1];
            examples.stream()
                    .filter(example -> !example.evidence.isEmpty())
                    .forEach(example -> add(example, weights, system));
            for (int i = 0; i < SIZE; i++) {
                system[i][i] += RIDGE;
                system[i][SIZE] += RIDGE * weights[i];
            }
            solve(system);
            for (int i = 0; i < SIZE; i++) {
                weights[i] -= Math.min(1, (step + 1) / 6.0) * system[i][SIZE] / system[i][i];
            }
        }
        return weights;
    }

    private static void add(Example example, double[] weights, double[][] system) {
        double[] odds = example.candidates.stream()
                .mapToDouble(signals -> Math.exp(dot(signals, weights)))
                .toArray();
        double total = Arrays.stream(odds).sum();
        double[] mean = new double[SIZE];
        for (int candidate = 0; candidate < odds.length; candidate++) {
            double[] signals = example.candidates.get(candidate);
            for (int i = 0; i < SIZE; i++) {
                double share = odds[candidate] / total * signals[i];
                mean[i] += share;
                for (int j = 0; share != 0 && j < SIZE; j++) {
                    system[i][j] += share * signals[j];
                }
            }
        }
        for (int i = 0; i < SIZE; i++) {
            for (int j = 0; j < SIZE; j++) {
                system[i][j] -= mean[i] * mean[j];
            }
            system[i][SIZE] += mean[i];
            for (double[] signals : example.evidence) {
                system[i][SIZE] -= signals[i] / example.evidence.size();
            }
        }
    }

    /** Gauss-Jordan elimination, which needs no pivoting on a positive definite matrix. */
    private static void solve(double[][] system) {
        for (int pivot = 0; pivot < SIZE; pivot++) {
            for (int row = 0; row < SIZE; row++) {
                double factor = row == pivot ? 0 : system[row][pivot] / system[pivot][pivot];
                for (int column = pivot; column <= SIZE; column++) {
                    system[row][column] -= factor * system[pivot][column];
                }
            }
        }
    }

    private static double dot(double[] signals, double[] weights) {
        double sum = 0;
        for (int i = 0; i < signals.length; i++) {
            sum += signals[i] * weights[i];
        }
        return sum;
    }
}
