package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.browse.FilterSql;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.index.StoredVectors;
import dev.memwarden.engine.models.Vectors;
import dev.memwarden.engine.read.ServedLog;
import dev.memwarden.engine.read.Serving;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.util.Collection;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What an agent would be served, and what agents were served. Thread-safe. */
public final class Recall {
    private static final int MAX_SERVINGS = 1000;

    private final Engine engine;

    public Recall(Engine engine) {
        this.engine = engine;
    }

    /** What an agent in that scope would be served, best first. It does not count as a use. */
    public List<Hit> search(Scope scope, Query query) {
        engine.requireReach(scope);
        return new Search(engine, scope, query).hits();
    }

    /** {@link #search} for an agent: the hits are logged as served before they are returned. */
    public List<Hit> serve(Scope scope, Query query) {
        engine.requireReach(scope);
        Search search = new Search(engine, scope, query);
        return logged(scope, search, search.hits());
    }

    /** {@link #serve}, leaving out what is merely the best that there was. */
    public List<Hit> serveRelevant(Scope scope, Query query) {
        engine.requireReach(scope);
        Search search = new Search(engine, scope, query).relevantFirst();
        return logged(
                scope, search, search.hits().stream().filter(Hit::relevant).toList());
    }

    /** The text that would go into the agent's prompt. It does not count as a use. */
    public Context context(Scope scope, ContextRequest request) {
        engine.requireReach(scope);
        return new ContextBuild(engine, scope, request).build().context();
    }

    /** {@link #context} for an agent: what it holds is logged as served. */
    public Context serveContext(Scope scope, ContextRequest request) {
        engine.requireReach(scope);
        ContextBuild build = new ContextBuild(engine, scope, request);
        Explanation result = build.build();
        List<Memory> memories = result.context().memories();
        int stable = memories.size() - result.given().size();
        List<String> ids = Stream.concat(
                        memories.stream().limit(stable), result.given().stream().map(Hit::memory))
                .map(Memory::id)
                .toList();
        engine.paths()
                .view()
                .served(
                        engine.caller().agent(scope),
                        ids,
                        stable,
                        build.search().sketch(),
                        build.search().rowsRead());
        return result.context();
    }

    /** {@link #context} with its reasons, and with what matched but is kept from the agent. For people only. */
    public Explanation explain(Scope scope, ContextRequest request) {
        engine.requirePerson();
        ContextBuild build = new ContextBuild(engine, scope, request);
        Explanation result = build.build();
        Stream<Withheld> byStatus = build.search().among(EnumSet.complementOf(EnumSet.of(Status.ACTIVE))).stream()
                .filter(hit -> hit.relevant() && !result.context().memories().contains(hit.memory()))
                .map(hit -> new Withheld(hit, Withheld.Reason.STATUS));
        return new Explanation(
                result.context(),
                result.query(),
                result.given(),
                Stream.concat(byStatus, result.withheld().stream()).toList(),
                result.budget(),
                result.stableTokens());
    }

    /** Why the embedding model cannot be used, naming it. While it cannot, recall goes by keywords alone. */
    public Optional<String> modelProblem() {
        return engine.paths().embeddings().problem();
    }

    /** The name of the model that the vault's memories are embedded with. */
    public String model() {
        Embeddings embeddings = engine.paths().embeddings();
        return embeddings.problem().isPresent()
                ? engine.db()
                        .read(Embeddings::recorded)
                        .orElse(embeddings.embedder().name())
                : embeddings.embedder().name();
    }

    /**
     * Embeds every memory with another model, which every process then uses, and returns how many there were. If it is
     * cut short, an officer's next unlock goes on with it.
     *
     * @param model an ONNX file, or null for the bundled model
     */
    public long changeModel(@Nullable Path model, Progress progress) {
        engine.requireOfficer();
        engine.paths().embeddings().changeTo(model);
        return engine.paths().indexer().rebuild(progress);
    }

    /** The last thousand times that a memory was given to an agent, latest first. */
    public List<Serving> servings(String memoryId) {
        engine.requirePerson();
        ServedLog log = engine.paths().servedLog();
        log.drain();
        return engine.db().read(sql -> log.about(sql, engine.rows().require(sql, memoryId), MAX_SERVINGS));
    }

    /** The ids of the memories closest in meaning to a text, best first, of any scope and status that pass the filter. */
    public List<String> nearest(String text, MemoryFilter filter, int limit) {
        engine.requirePerson();
        float[] vector = engine.paths().embeddings().embedder().embed(text);
        Conditions where = FilterSql.conditions(engine, filter);
        String condition = filter.values().isEmpty() ? null : where.sql();
        return engine.db()
                .read(sql -> engine
                        .paths()
                        .storedVectors()
                        .nearestWhere(
                                sql,
                                vector,
                                limit,
                                condition,
                                condition == null ? List.of() : List.of(where.arguments()))
                        .stream()
                        .flatMap(
                                near -> sql
                                        .first(
                                                "SELECT id FROM memory WHERE row = ?",
                                                row -> row.getString(1),
                                                near.row())
                                        .stream())
                        .toList());
    }

    /** Each memory's vector by its id; of a long memory, that of its start. */
    public Map<String, float[]> vectors(Collection<String> memoryIds) {
        engine.requirePerson();
        StoredVectors stored = engine.paths().storedVectors();
        return engine.db().read(sql -> {
            Map<String, float[]> vectors = new LinkedHashMap<>();
            for (String id : memoryIds) {
                stored.vector(sql, sql.number("SELECT row FROM memory WHERE id = ? AND NOT erasing", id))
                        .ifPresent(vector -> vectors.put(id, Vectors.normalize(vector)));
            }
            return vectors;
        });
    }

    private List<Hit> logged(Scope scope, Search search, List<Hit> hits) {
        engine.paths()
                .view()
                .served(
                        engine.caller().agent(scope),
                        hits.stream().map(hit -> hit.memory().id()).toList(),
                        0,
                        search.sketch(),
                        search.rowsRead());
        return hits;
    }
}
