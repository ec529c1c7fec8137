package dev.memwarden.engine.index;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.models.ModelInfo;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import java.util.Map;
import java.util.Objects;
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

        boolean isBuiltIn() {
            return Embedder.builtIn(location).isPresent();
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
     * @param model what {@link Embedder#of} takes, or null for the standard model
     * @param dimension the length of vector that it must give, or null for any
     */
    public record Options(@Nullable String model, @Nullable Integer dimension, int cacheSize) {}

    private final Embedder english;
    private final Model configured;
    private volatile Model inUse;
    private final Database db;
    private final AuditChain audit;
    private final Options options;

    public Embeddings(Database db, AuditChain audit, Options options) {
        this.db = db;
        this.audit = audit;
        this.options = options;
        english = Embedder.of(Embedder.BUNDLED, options.cacheSize());
        configured = new Model(location(options.model()), options.cacheSize());
        inUse = configured;
    }

    public static Embedder embedderFor(@Nullable String model, int cacheSize) {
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

    /** The English model, whatever the vault's: for comparing phrases that English rules have picked out. */
    public Embedder english() {
        return english;
    }

    /** A new vault keeps a model of ours that its settings name, even if its first memory comes by other settings. */
    public void created() {
        if (options.model() != null && configured.isBuiltIn() && problem().isEmpty()) {
            db.run(sql -> record(sql, configured));
        }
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
        if (!model.isBuiltIn()
                && role == Actor.Role.OFFICER
                && db.read(sql -> recorded(sql).isPresent()
                        && !Settings.get(sql, LOCATION).equals(Optional.of(model.location)))) {
            db.run(sql -> Settings.put(sql, LOCATION, model.location));
        }
        return model.equals(configured) || options.model() == null || configured.location.equals(Embedder.BUNDLED)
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
        clearCaches();
    }

    /** Forgets every text, as an erasure must. */
    void clearCaches() {
        english.clearCache();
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

    /** Makes it the vault's model, which every process then follows. The memories have still to get its vectors. */
    void changeTo(Sql sql, String location) {
        Model next = new Model(location, options.cacheSize());
        record(sql, next);
        markUnfinished(sql);
        int dimension = next.embedder.info().dimension();
        audit.append(sql, "index.model", "", Map.of("bundled", next.isBuiltIn(), "dimension", dimension));
        sql.afterCommit(() -> switchTo(next));
    }

    /** Notes that every memory now has a vector with that tag. */
    void finish(Sql sql, int tag) {
        noteUse(sql, tag);
        record(sql, inUse);
        Settings.put(sql, UNFINISHED, null);
    }

    private Model follow(Sql sql) {
        Model current = inUse;
        // Release 1's default stays that of a vault which it left without a model.
        boolean keepsEnglish =
                options.model() == null && Settings.get(sql, MODEL).equals(Optional.of(MIXED));
        String wanted = keepsEnglish ? english.id() : recorded(sql).orElse(null);
        if (wanted == null || wanted.equals(current.id())) {
            return current;
        }
        String location = wanted.equals(english.id())
                ? Embedder.BUNDLED
                : Settings.get(sql, LOCATION).orElse(Embedder.BUNDLED);
        Model next = wanted.equals(configured.id()) || location.equals(configured.location)
                ? configured
                : new Model(location, options.cacheSize());
        if (!wanted.equals(next.id())) {
            throw new VaultException(
                    Reason.OFFLINE,
                    "This vault's memories are embedded with another model than " + configured.embedder.name()
                            + ". Name the vault's model in the settings, or have an officer change it with \"memwarden model --use\".");
        }
        if (current.equals(configured) && !configured.isBuiltIn()) {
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

    private static String location(@Nullable String model) {
        return Objects.requireNonNullElseGet(model, Embedder::standard);
    }
}
