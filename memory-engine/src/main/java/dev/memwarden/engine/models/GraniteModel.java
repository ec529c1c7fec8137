package dev.memwarden.engine.models;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Granite as an embedder. Its own vectors all point much the same way, so that unrelated texts have a cosine of 0.75. Their
 * mean, from {@code training/centre.py}, is taken out. That gives them MiniLM's spread, for which the
 * engine's thresholds are set, and makes their signs worth comparing.
 */
final class GraniteModel implements EmbeddingModel {
    /** Changes with anything that changes a vector: the revision, the graphs or the centre. */
    static final String ID = "granite-embedding-97m-multilingual-r2.1";

    private static final Lazy<GraniteModel> SHARED = new Lazy<>(GraniteModel::new);

    private final float[] mean = new float[Inference.WIDTH];

    private GraniteModel() {
        ByteBuffer.wrap(PreparedModel.resource("centre.bin"))
                .order(ByteOrder.LITTLE_ENDIAN)
                .asFloatBuffer()
                .get(mean);
        // Loads every part, so that a damaged one is met before anything is stored.
        embed(tokenize("a", 1).first(1));
    }

    static GraniteModel shared() {
        return SHARED.get();
    }

    @Override
    public ModelInfo info() {
        return new ModelInfo(ID, Inference.WIDTH, WINDOW, "cls");
    }

    @Override
    public Tokens tokenize(String text, int limit) {
        return Encoder.shared().tokenize(text, limit);
    }

    @Override
    public float[] embed(int[] pieces) {
        float[] vector = Vectors.normalize(Arrays.copyOf(Encoder.shared().states(pieces, Encoder.STAGES), mean.length));
        for (int i = 0; i < vector.length; i++) {
            vector[i] -= mean[i];
        }
        return Vectors.normalize(vector);
    }
}
