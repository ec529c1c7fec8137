package dev.memwarden.engine.recall;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.embed.Embedder;
import dev.memwarden.engine.embed.ModelInfo;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The model that this process embeds with, and its record in the vault. */
public final class Embeddings implements AutoCloseable {
    private static final String MODEL = "recall.model";
    private static final String DIMENSION = "recall.model.dimension";
    private static final String WINDOW = "recall.model.window";
    private static final String POOLING = "recall.model.pooling";
    private static final String MIXED = "mixed";

    private final Embedder embedder;
    private final @Nullable Integer wantedDimension;
    private volatile @Nullable String id;

    private Embeddings(Engine engine) {
        embedder = embedderFor(engine.options());
        wantedDimension = engine.options().dimension();
    }

    public static Embedder embedderFor(VaultOptions options) {
        Path model = options.model();
        return Embedder.of(model == null ? Embedder.BUNDLED : model.toString(), options.embeddingCacheSize());
    }

    public static Embeddings of(Engine engine) {
        return engine.part(Embeddings.class, Embeddings::new);
    }

    public Embedder embedder() {
        return embedder;
    }

    /** Why the model cannot be used, naming it. Loads it. */
    Optional<String> problem() {
        try {
            requireUsable();
            return Optional.empty();
        } catch (VaultException e) {
            return Optional.of(e.getMessage());
        }
    }

    @Override
    public void close() {
        embedder.clearCache();
    }

    void requireUsable() {
        int dimension = embedder.info().dimension();
        if (wantedDimension != null && wantedDimension != dimension) {
            throw new VaultException(
                    VaultException.Reason.OFFLINE,
                    "The embedding model " + embedder.name() + " gives vectors of dimension " + dimension
                            + ", but the settings ask for " + wantedDimension + ".");
        }
    }

    /** Marks each stored vector, so that two models' vectors are never compared. Zero if the model is missing. */
    int tag() {
        try {
            return id().hashCode();
        } catch (VaultException missing) {
            return 0;
        }
    }

    /** Whether the vault holds vectors of another model. */
    boolean differsFromVault(Sql sql) {
        return Settings.get(sql, MODEL)
                .filter(recorded -> !recorded.equals(id()))
                .isPresent();
    }

    /** The length of this model's stored vectors, without loading it if the vault knows. */
    int dimension(Sql sql) {
        return Settings.get(sql, DIMENSION)
                .filter(recorded -> !differsFromVault(sql))
                .map(Integer::parseInt)
                .orElseGet(() -> embedder.info().dimension());
    }

    /** Notes that a vector of this model is being stored. */
    void noteUse(Sql sql) {
        Optional<String> recorded = Settings.get(sql, MODEL);
        if (recorded.isEmpty()) {
            record(sql);
        } else if (!recorded.get().equals(id()) && !recorded.get().equals(MIXED)) {
            Settings.put(sql, MODEL, MIXED);
        }
    }

    void record(Sql sql) {
        ModelInfo info = embedder.info();
        Settings.put(sql, MODEL, info.id());
        Settings.put(sql, DIMENSION, Integer.toString(info.dimension()));
        Settings.put(sql, WINDOW, Integer.toString(info.window()));
        Settings.put(sql, POOLING, info.pooling());
    }

    private String id() {
        String known = id;
        if (known == null) {
            known = embedder.id();
            id = known;
        }
        return known;
    }
}
