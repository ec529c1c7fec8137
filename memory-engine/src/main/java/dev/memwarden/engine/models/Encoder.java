package dev.memwarden.engine.models;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Granite's frozen encoder, in four stages of three layers, shared by every job and vault in the JVM. The states of the
 * latest texts are kept, so that embedding, screening and finding names share one pass. Each part loads on first use; if
 * it cannot, calls throw {@link VaultException.Reason#OFFLINE} with the model's name. Thread-safe.
 */
public final class Encoder {
    public static final int STAGES = 4;

    /** The most tokens in one pass, leaving room for the two markers. */
    public static final int MAX_PIECES = 510;

    private static final PublishedModel MODEL = PublishedModel.GRANITE;
    private static final int START_MARKER = 179_934;
    private static final int END_MARKER = 179_938;
    private static final int MAX_KEPT_FLOATS = 4096 * Inference.WIDTH;
    private static final Encoder SHARED = new Encoder();

    private record Key(Pieces pieces, int stage) {}

    private final AtomicBoolean found = new AtomicBoolean();
    private final Lazy<BytePairs> tokenizer = new Lazy<>(Encoder::loadTokenizer);
    private final Lazy<TokenTable> table =
            new Lazy<>(() -> PreparedModel.require(MODEL).table("tokens.table"));
    private final List<Lazy<Inference>> stages = MODEL.graphs().stream()
            .map(graph -> new Lazy<>(() -> PreparedModel.require(MODEL).graph(graph)))
            .toList();
    private final Map<Key, float[]> kept = new LinkedHashMap<>(16, 0.75f, true);
    private int keptFloats;

    private Encoder() {}

    public static Encoder shared() {
        return SHARED;
    }

    /** False if the build could not get the model, so that a job must do without. A damaged model is installed. */
    public static boolean isInstalled() {
        if (!SHARED.found.get() && PreparedModel.find(MODEL).isPresent()) {
            SHARED.found.set(true);
        }
        return SHARED.found.get();
    }

    /** Without the markers. Takes time in proportion to the text, whatever it holds. */
    public Tokens tokenize(String text) {
        return tokenize(text, Integer.MAX_VALUE);
    }

    Tokens tokenize(String text, int limit) {
        return tokenizer.get().tokenize(text, limit);
    }

    /**
     * The states after a stage: 384 numbers for the start marker, for each piece, and for the end marker. They may be
     * shared, so do not change them.
     *
     * @param pieces at most {@link #MAX_PIECES}, without the markers
     * @param stage from 1 to {@link #STAGES}
     */
    public float[] states(int[] pieces, int stage) {
        if (pieces.length > MAX_PIECES) {
            throw new IllegalArgumentException("The encoder takes " + MAX_PIECES + " tokens, not " + pieces.length);
        }
        Key key = new Key(new Pieces(pieces.clone()), stage);
        float[] states;
        synchronized (kept) {
            states = kept.get(key);
        }
        if (states == null) {
            states = stages.get(stage - 1).get().run(stage == 1 ? rows(pieces) : states(pieces, stage - 1));
            keep(key, states);
        }
        return states;
    }

    /** Forgets every text, as an erasure must. */
    public void clearCache() {
        synchronized (kept) {
            kept.clear();
            keptFloats = 0;
        }
    }

    private float[] rows(int[] pieces) {
        TokenTable rows = table.get();
        float[] states = new float[(pieces.length + 2) * Inference.WIDTH];
        rows.add(START_MARKER, states, 0);
        for (int i = 0; i < pieces.length; i++) {
            rows.add(pieces[i], states, i + 1);
        }
        rows.add(END_MARKER, states, pieces.length + 1);
        return states;
    }

    private void keep(Key key, float[] states) {
        synchronized (kept) {
            keptFloats += kept.put(key, states) == null ? states.length : 0;
            for (var oldest = kept.values().iterator(); keptFloats > MAX_KEPT_FLOATS; oldest.remove()) {
                keptFloats -= oldest.next().length;
            }
        }
    }

    private static BytePairs loadTokenizer() {
        try {
            return new BytePairs(new Vocabulary(PreparedModel.require(MODEL).checked(Vocabulary.FILE)));
        } catch (IOException e) {
            throw Inference.unavailable(MODEL.title(), "its vocabulary cannot be read", e);
        }
    }
}
