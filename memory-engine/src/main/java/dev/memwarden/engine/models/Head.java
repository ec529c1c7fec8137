package dev.memwarden.engine.models;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.util.Arrays;

/**
 * Layers of our own, trained for one job, which read the {@link Encoder}'s states and score each token. It loads on first
 * use, so keep one in a static field. Thread-safe. Ask {@link Encoder#isInstalled} first.
 */
public final class Head {
    /**
     * A text's tokens and their scores.
     *
     * @param values for each token, a logit for each label
     */
    public record Scores(Tokens tokens, float[][] values) {}

    private final Lazy<Inference> graph;
    private final int stage;

    /**
     * A head that {@code training/head.py} saved.
     *
     * @param resource its ONNX file, as {@code owner} names it
     * @param stage the stage whose states it reads: 1 for a head that begins with layer 3, 2 for layer 6, 3 for layer 9
     */
    public Head(Class<?> owner, String resource, int stage) {
        this.graph = new Lazy<>(() -> load(owner, resource));
        this.stage = stage;
    }

    /** The logits of one pass: a row for the start marker, one for each piece, and one for the end marker. */
    public float[][] score(int[] pieces) {
        float[] flat = graph.get().run(Encoder.shared().states(pieces, stage));
        float[][] rows = new float[pieces.length + 2][];
        int labels = flat.length / rows.length;
        Arrays.setAll(rows, row -> Arrays.copyOfRange(flat, row * labels, (row + 1) * labels));
        return rows;
    }

    /**
     * Scores a text of any length. Where two windows overlap, each scores the half that lies further inside it.
     *
     * @param window the most tokens in a pass, up to {@link Encoder#MAX_PIECES}
     * @param overlap how many tokens neighbouring windows share, fewer than {@code window}
     */
    public Scores score(String text, int window, int overlap) {
        Tokens tokens = Encoder.shared().tokenize(text);
        float[][] values = new float[tokens.size()][];
        int done = 0;
        for (int from = 0; done < tokens.size(); from += window - overlap) {
            int to = Math.min(tokens.size(), from + window);
            float[][] rows = score(tokens.ids(from, to));
            for (int end = to == tokens.size() ? to : to - overlap / 2; done < end; done++) {
                values[done] = rows[done - from + 1];
            }
        }
        return new Scores(tokens, values);
    }

    private static Inference load(Class<?> owner, String resource) {
        URL file = owner.getResource(resource);
        if (file == null) {
            throw Inference.unavailable(resource, "it is not in its jar", null);
        }
        PackedModel.check(resource, file);
        try (InputStream in = file.openStream()) {
            return Inference.open(resource, in);
        } catch (IOException e) {
            throw Inference.unavailable(resource, "it cannot be read", e);
        }
    }
}
