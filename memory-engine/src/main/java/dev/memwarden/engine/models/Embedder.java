package dev.memwarden.engine.models;

import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Gives texts their vectors. Thread-safe: each call runs on its caller's thread, so use one worker a core. The model
 * loads on first use, once a JVM; if it cannot, calls throw {@link VaultException.Reason#OFFLINE} with its name.
 */
public final class Embedder {
    /** The name of the English model, a quantised all-MiniLM-L6-v2, which every build has in a jar. */
    public static final String BUNDLED = "fastembed-small";

    /** The name of the multilingual model. */
    public static final String GRANITE = "granite";

    private static final int DEFAULT_CACHE_SIZE = 1000;

    /** Null for Granite. */
    private final @Nullable ModelFiles files;

    private final int cacheSize;
    private final Map<Pieces, float[]> cache = new LinkedHashMap<>(16, 0.75f, true);

    private Embedder(@Nullable ModelFiles files, int cacheSize) {
        this.files = files;
        this.cacheSize = cacheSize;
    }

    /** The English model, with a cache of its own. */
    public static Embedder bundled() {
        return of(BUNDLED, DEFAULT_CACHE_SIZE);
    }

    /**
     * A model of ours, or any with a WordPiece tokenizer.
     *
     * @param model {@link #GRANITE}, {@link #BUNDLED}, or the path of an ONNX file with a {@code tokenizer.json} beside it
     * @param cacheSize how many vectors to keep; 0 for none
     */
    public static Embedder of(String model, int cacheSize) {
        return new Embedder(model.equals(GRANITE) ? null : ModelFiles.named(model), cacheSize);
    }

    /** The model of a new vault: Granite, unless the build could not get it. */
    public static String standard() {
        return Encoder.isInstalled() ? GRANITE : BUNDLED;
    }

    /** {@link #GRANITE} or {@link #BUNDLED}, if this is our name or its publisher's for one of them, in any case. */
    public static Optional<String> builtIn(String name) {
        return switch (name.substring(name.startsWith("ibm-granite/") ? 12 : 0).toLowerCase(Locale.ROOT)) {
            case GRANITE, "granite-embedding-97m-multilingual-r2" -> Optional.of(GRANITE);
            case BUNDLED, "all-minilm-l6-v2" -> Optional.of(BUNDLED);
            default -> Optional.empty();
        };
    }

    /** {@link #builtIn}, for a name that must be one. */
    public static String named(String name) {
        return builtIn(name)
                .orElseThrow(() ->
                        VaultException.badInput("Expected " + GRANITE + " or " + BUNDLED + " as the embedding model."));
    }

    /** The model's name for people. Does not load it. */
    public String name() {
        return files == null ? PublishedModel.GRANITE.title() : files.name();
    }

    /** Whether a text and its translation get much the same vector. Unknown of a user's own model, and so false. */
    public boolean isMultilingual() {
        return files == null;
    }

    /** The same as {@link ModelInfo#id}, without loading the model. */
    public String id() {
        try {
            return files == null ? GraniteModel.ID : files.id();
        } catch (IOException e) {
            throw Inference.unavailable(name(), String.valueOf(e.getMessage()), e);
        }
    }

    public ModelInfo info() {
        return model().info();
    }

    /** The vector of as much of the text as fits the window. It has length 1 and may be shared: do not change it. */
    public float[] embed(String text) {
        return embed(model().tokenize(text, EmbeddingModel.MAX_PIECES).first(EmbeddingModel.MAX_PIECES));
    }

    /** Covers a text of any length with one chunk or more, each embedded with the Markdown heading above it. */
    public List<Chunk> chunks(String text) {
        return new Chunker(text, model().tokenize(text, Integer.MAX_VALUE))
                .windows().stream()
                        .map(window -> new Chunk(window.start(), window.end(), embed(window.pieces())))
                        .toList();
    }

    /** Forgets every text and vector, and the encoder's states, as an erasure must. */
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

    private EmbeddingModel model() {
        return files == null ? GraniteModel.shared() : OnnxModel.shared(files);
    }
}
