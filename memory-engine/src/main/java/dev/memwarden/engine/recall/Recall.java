package dev.memwarden.engine.recall;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.index.ModelChange;
import dev.memwarden.engine.index.StoredVectors;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.read.ServedLog;
import dev.memwarden.engine.read.Serving;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A look at what an agent would be served, and at what agents were served. Nothing here counts as a use. Thread-safe. */
public final class Recall {
    private static final int MAX_SERVINGS = 1000;

    private final Caller caller;
    private final Ranker ranker;
    private final ContextBuilder contexts;
    private final Embeddings embeddings;
    private final ModelChange change;
    private final ServedLog log;
    private final StoredVectors vectors;

    public Recall(
            Caller caller,
            Ranker ranker,
            ContextBuilder contexts,
            Embeddings embeddings,
            ModelChange change,
            ServedLog log,
            StoredVectors vectors) {
        this.caller = caller;
        this.ranker = ranker;
        this.contexts = contexts;
        this.embeddings = embeddings;
        this.change = change;
        this.log = log;
        this.vectors = vectors;
    }

    /** The hits that an agent in that scope would be served, best first. */
    public List<Hit> search(Scope scope, Query query) {
        return ranker.search(caller.agent(scope), query, Signal.weights());
    }

    /**
     * The context that an agent in that scope would be given, with its reasons. Only officers and auditors are told of
     * matches that are withheld by their status.
     */
    public Explanation explain(Scope scope, ContextRequest request) {
        return contexts.explain(
                caller.agent(scope), request, caller.actor().role() == Actor.Role.HOST ? null : caller.inspector());
    }

    /** Why the embedding model cannot be used, naming it. While it cannot, recall goes by keywords alone. */
    public Optional<String> modelProblem() {
        return embeddings.problem();
    }

    /** The name of the model that the vault's memories are embedded with. */
    public String model() {
        return embeddings.name();
    }

    /**
     * Embeds every memory with another model, which every process then uses, and returns how many there were. Until that
     * is done, recall goes on with the old model. If it is cut short, {@link #resumeModelChange} goes on with it.
     *
     * @param model an ONNX file, or null for the standard model
     */
    public long changeModel(@Nullable Path model, Progress progress) {
        return change.run(
                caller.officer(),
                model == null
                        ? Embedder.standard()
                        : model.toAbsolutePath().normalize().toString(),
                progress);
    }

    /** {@link #changeModel} to {@code granite} or {@code fastembed-small}. */
    public long changeEmbedder(String name, Progress progress) {
        return change.run(caller.officer(), Embedder.named(name), progress);
    }

    /** Goes on with a change that was cut short, if there is one, and returns how many memories got new vectors. */
    public long resumeModelChange(Progress progress) {
        Caller.Officer officer = caller.officer();
        return change.unfinished()
                .map(model -> change.run(officer, model, progress))
                .orElse(0L);
    }

    /** The change of model that is under way or was cut short. */
    public Optional<ModelChange.Standing> modelChange() {
        caller.inspector();
        return change.standing();
    }

    /** The last thousand times that a memory was given to an agent, latest first. */
    public List<Serving> servings(String memoryId) {
        caller.inspector();
        return log.about(memoryId, MAX_SERVINGS);
    }

    /** Each memory's vector by its id; of a long memory, that of its start. */
    public Map<String, float[]> vectors(Collection<String> memoryIds) {
        caller.inspector();
        return vectors.byIds(memoryIds);
    }
}
