package dev.memwarden.engine.index;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.models.ModelInfo;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The model that this process embeds with, and its record in the vault. The settings choose the model of a new vault.
 * After that the vault's record decides, and only an officer changes it.
 */
public final class Embeddings implements AutoCloseable {

    private static final String MODEL = "recall.model";
    private static final String LOCATION = "recall.model.location";
    private static final String DIMENSION = "recall.model.dimension";
    private static final String WINDOW = "recall.model.window";
    private static final String POOLING = "recall.model.pooling";
    private static final String UNFINISHED = "recall.model.unfinished";

    /** What release 1 recorded once two models had written. It names no model. */
    private static final String MIXED = "mixed";

    /** A model, whose id is worked out once, since that reads its file. */
    private static final class Model {
        final String location;
        final Embedder embedder;
        private volatile @Nullable String id;

        Model(String location, int cacheSize) {
            this.location = location;
            this.embedder = Embedder.of(location, cacheSize);
        }

        String id() {
            String known = id;
            if (known == null) {
                known = embedder.id();
                id = known;
            }
            return known;
        }
    }

    /**
     * What the settings ask for.
     *
     * @param model an ONNX file, or null for the bundled model
     * @param dimension the length of vector that it must give, or null for any
     */
    public record Options(@Nullable Path model, @Nullable Integer dimension, int cacheSize) {}

    private final Model configured;
    private volatile Model inUse;
    private final Database db;
    private final AuditChain audit;
    private final Options options;

    public Embeddings(Database db, AuditChain audit, Options options) {
        this.db = db;
        this.audit = audit;
        this.options = options;
        configured = new Model(location(options.model()), options.cacheSize());
        inUse = configured;
    }

    public static Embedder embedderFor(@Nullable Path model, int cacheSize) {
        return Embedder.of(location(model), cacheSize);
    }

    /** The id of the vault's model. Empty until its first memory. */
    public static Optional<String> recorded(Sql sql) {
        return Settings.get(sql, MODEL).filter(id -> !id.equals(MIXED));
    }

    /** Notes that some vectors are another model's, so that an officer's next unlock embeds those memories again. */
    public static void markUnfinished(Sql sql) {
        Settings.put(sql, UNFINISHED, "true");
    }

    static boolean isUnfinished(Sql sql) {
        return Settings.get(sql, UNFINISHED).isPresent()
                || Settings.get(sql, MODEL).equals(Optional.of(MIXED));
    }

    public Embedder embedder() {
        return inUse.embedder;
    }

    /** The name of the model that the vault's memories are embedded with. */
    public String name() {
        return problem().isPresent()
                ? db.read(Embeddings::recorded).orElse(embedder().name())
                : embedder().name();
    }

    /** Takes on the vault's model, and returns what to tell a user whose settings name another. */
    Optional<String> opened(Actor.Role role) {
        Model model = db.read(this::follow);
        if (!model.location.equals(Embedder.BUNDLED)
                && role == Actor.Role.OFFICER
                && db.read(sql -> recorded(sql).isPresent()
                        && !Settings.get(sql, LOCATION).equals(Optional.of(model.location)))) {
            db.run(sql -> Settings.put(sql, LOCATION, model.location));
        }
        return model.equals(configured) || configured.location.equals(Embedder.BUNDLED)
                ? Optional.empty()
                : Optional.of("The settings name the embedding model " + configured.embedder.name()
                        + ", but this vault's is " + model.embedder.name()
                        + ", which is used. An officer changes it with \"memwarden model --use\".");
    }

    /** Why the model cannot be used, naming it. Loads it. */
    public Optional<String> problem() {
        try {
            requireUsable();
            return Optional.empty();
        } catch (VaultException e) {
            return Optional.of(e.getMessage());
        }
    }

    @Override
    public void close() {
        configured.embedder.clearCache();
        inUse.embedder.clearCache();
    }

    void requireUsable() {
        Model model = db.read(this::follow);
        int dimension = model.embedder.info().dimension();
        Integer wanted = options.dimension();
        if (model.equals(configured) && wanted != null && wanted != dimension) {
            throw new VaultException(
                    Reason.OFFLINE,
                    "The embedding model " + model.embedder.name() + " gives vectors of dimension " + dimension
                            + ", but the settings ask for " + wanted + ".");
        }
    }

    /** Marks each stored vector, so that two models' vectors are never compared. Zero if the model is missing. */
    int tag() {
        try {
            return inUse.id().hashCode();
        } catch (VaultException missing) {
            return 0;
        }
    }

    /** The length of this model's stored vectors, without loading it if the vault knows. */
    int dimension(Sql sql) {
        return Settings.get(sql, DIMENSION)
                .filter(known -> recorded(sql).equals(Optional.of(inUse.id())))
                .map(Integer::parseInt)
                .orElseGet(() -> embedder().info().dimension());
    }

    /** Lets a vector with that tag be stored, unless the vault's model was changed while it was being made. */
    void noteUse(Sql sql, int tag) {
        Optional<String> recorded = Settings.get(sql, MODEL);
        if (recorded.isEmpty()) {
            record(sql, inUse);
        } else if (!recorded.get().equals(MIXED) && recorded.get().hashCode() != tag) {
            throw new VaultException(Reason.CONFLICT, "The vault's embedding model was changed just now. Try again.");
        }
    }

    /** Makes it the vault's model, once it has loaded. The memories have still to be embedded with it. */
    public void changeTo(Caller.Officer officer, @Nullable Path file) {
        Model next = new Model(location(file), options.cacheSize());
        try {
            next.embedder.embed("a trial");
        } catch (VaultException unusable) {
            throw VaultException.badInput(unusable.getMessage() + " Nothing was changed.");
        }
        db.run(officer, sql -> {
            record(sql, next);
            markUnfinished(sql);
            audit.append(
                    sql,
                    "index.model",
                    "",
                    Map.of(
                            "bundled",
                            file == null,
                            "dimension",
                            next.embedder.info().dimension()));
        });
        switchTo(next);
    }

    /** Notes that every memory now has a vector with that tag. */
    void finish(Sql sql, int tag) {
        noteUse(sql, tag);
        record(sql, inUse);
        Settings.put(sql, UNFINISHED, null);
    }

    private Model follow(Sql sql) {
        Model current = inUse;
        String wanted = recorded(sql).orElse(null);
        if (wanted == null || wanted.equals(current.id())) {
            return current;
        }
        String location = Settings.get(sql, LOCATION).orElse(Embedder.BUNDLED);
        Model next = wanted.equals(configured.id()) || location.equals(configured.location)
                ? configured
                : new Model(location, options.cacheSize());
        if (!wanted.equals(next.id())) {
            throw new VaultException(
                    Reason.OFFLINE,
                    "This vault's memories are embedded with another model than " + configured.embedder.name()
                            + ". Name the vault's model in the settings, or have an officer change it with \"memwarden model --use\".");
        }
        if (current.equals(configured) && !configured.location.equals(Embedder.BUNDLED)) {
            // A damaged model in the settings is reported as that, and not as merely another one.
            configured.embedder.info();
        }
        switchTo(next);
        return next;
    }

    private void switchTo(Model next) {
        Model before = inUse;
        inUse = next;
        before.embedder.clearCache();
    }

    private static void record(Sql sql, Model model) {
        ModelInfo info = model.embedder.info();
        Settings.put(sql, MODEL, info.id());
        Settings.put(sql, LOCATION, model.location);
        Settings.put(sql, DIMENSION, Integer.toString(info.dimension()));
        Settings.put(sql, WINDOW, Integer.toString(info.window()));
        Settings.put(sql, POOLING, info.pooling());
    }

    private static String location(@Nullable Path model) {
        return model == null
                ? Embedder.BUNDLED
                : model.toAbsolutePath().normalize().toString();
    }
}
