package dev.memwarden.engine.models;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Gives texts their vectors. Thread-safe: each call runs on its caller's thread, so use one worker a core. The model
 * loads on first use, once a JVM; if it cannot, calls throw {@link VaultException.Reason#OFFLINE} with its name.
 */
public final class Embedder {
    /** The name of the bundled model, a quantised all-MiniLM-L6-v2. */
    public static final String BUNDLED = "fastembed-small";

    private static final int DEFAULT_CACHE_SIZE = 1000;

    private final ModelFiles files;
    private final int cacheSize;
    private final Map<Pieces, float[]> cache = new LinkedHashMap<>(16, 0.75f, true);

    private Embedder(ModelFiles files, int cacheSize) {
        this.files = files;
        this.cacheSize = cacheSize;
    }

    /** The bundled model, with a cache of its own. */
    public static Embedder bundled() {
        return of(BUNDLED, DEFAULT_CACHE_SIZE);
    }

    /**
     * Any model with a WordPiece tokenizer.
     *
     * @param model {@link #BUNDLED}, or the path of an ONNX file with a {@code tokenizer.json} beside it
     * @param cacheSize how many vectors to keep; 0 for none
     */
    public static Embedder of(String model, int cacheSize) {
        return new Embedder(ModelFiles.named(model), cacheSize);
    }

    /** The model's name for people. Does not load it. */
    public String name() {
        return files.name();
    }

    /** The same as {@link ModelInfo#id}, without loading the model. */
    public String id() {
        try {
            return files.id();
        } catch (IOException e) {
            throw OnnxModel.unavailable(files, String.valueOf(e.getMessage()), e);
        }
    }

    public ModelInfo info() {
        return model().info();
    }

    /** The vector of as much of the text as fits the window. It has length 1 and may be shared: do not change it. */
    public float[] embed(String text) {
        Tokens tokens = model().tokenizer().tokenize(text, OnnxModel.MAX_PIECES);
        return embed(tokens.ids(0, Math.min(tokens.size(), OnnxModel.MAX_PIECES)));
    }

    /** Covers a text of any length with one chunk or more, each embedded with the Markdown heading above it. */
    public List<Chunk> chunks(String text) {
        return new Chunker(text, model().tokenizer().tokenize(text, Integer.MAX_VALUE))
                .windows().stream()
                        .map(window -> new Chunk(window.start(), window.end(), embed(window.pieces())))
                        .toList();
    }

    /** Forgets every text and vector, as an erasure must. */
    public void clearCache() {
        synchronized (cache) {
            cache.clear();
        }
        Encoder.shared().clearCache();
    }

    private float[] embed(int[] pieces) {
        Pieces key = new Pieces(pieces);
        float[] vector;
        synchronized (cache) {
            vector = cache.get(key);
        }
        if (vector == null) {
            vector = model().embed(pieces);
            remember(key, vector);
        }
        return vector;
    }

    private void remember(Pieces key, float[] vector) {
        synchronized (cache) {
            cache.put(key, vector);
            if (cache.size() > cacheSize) {
                cache.remove(cache.keySet().iterator().next());
            }
        }
    }

    private OnnxModel model() {
        return OnnxModel.shared(files);
    }
}
