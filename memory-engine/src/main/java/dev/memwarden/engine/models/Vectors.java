package dev.memwarden.engine.models;

/** Arithmetic on embeddings. */
public final class Vectors {
    private Vectors() {}

    /** The cosine of two vectors of length 1. */
    public static float dot(float[] a, float[] b) {
        float sum = 0;
        for (int i = 0; i < a.length; i++) {
            sum += a[i] * b[i];
        }
        return sum;
    }

    /** Scales the vector to length 1, in place, and returns it. A zero vector stays as it is. */
    public static float[] normalize(float[] vector) {
        float length = (float) Math.sqrt(dot(vector, vector));
        for (int i = 0; length > 0 && i < vector.length; i++) {
            vector[i] /= length;
        }
        return vector;
    }

    /** One bit for each number, set where it is positive. */
    public static long[] signs(float[] vector) {
        long[] code = new long[(vector.length + Long.SIZE - 1) / Long.SIZE];
        for (int i = 0; i < vector.length; i++) {
            code[i / Long.SIZE] |= (vector[i] > 0 ? 1L : 0L) << (i % Long.SIZE);
        }
        return code;
    }
}
