package dev.memwarden.detectors.classifier;

/**
 * The features of one sentence.
 *
 * @param features each is an index into the weights, times four, plus the number of its {@link Features.Group}
 * @param mass the sum of the squares of the features' values
 */
public record Passage(int start, int end, int[] features, float mass) {
    /** Keeps a sentence of two words from scoring as much as a whole one. */
    private static final float SMOOTHING = 600;

    public float norm() {
        return (float) Math.sqrt(mass + SMOOTHING);
    }

    /** How much it reads like an injection. */
    public float score(float[] weights) {
        float sum = 0;
        for (int feature : features) {
            sum += weights[Features.index(feature)] * Features.value(feature);
        }
        return sum / norm();
    }
}
