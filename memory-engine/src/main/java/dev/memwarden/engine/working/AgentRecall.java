package dev.memwarden.engine.working;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.recall.Context;
import dev.memwarden.engine.recall.ContextBuilder;
import dev.memwarden.engine.recall.ContextRequest;
import dev.memwarden.engine.recall.Explanation;
import dev.memwarden.engine.recall.Ranker;
import dev.memwarden.engine.recall.Signal;
import java.util.List;
import java.util.function.Supplier;

/** An agent's searches, which are logged as served and timed for the health figures. */
public final class AgentRecall {
    private final AgentAccess access;
    private final Ranker ranker;
    private final ContextBuilder contexts;
    private final Pipeline pipeline;

    public AgentRecall(AgentAccess access, Ranker ranker, ContextBuilder contexts, Pipeline pipeline) {
        this.access = access;
        this.ranker = ranker;
        this.contexts = contexts;
        this.pipeline = pipeline;
    }

    public List<Hit> hits(Query query) {
        return timed(() -> ranker.serve(access.checked(), query, false));
    }

    /** Only the hits that have to do with the query, and are not doubtful. */
    public List<Memory> relevant(Query query) {
        List<Hit> hits = access.isAgent()
                ? timed(() -> ranker.serve(access.checked(), query, true))
                : ranker.search(access.checked(), query, Signal.weights());
        return hits.stream().filter(Hit::fitsAPrompt).map(Hit::memory).toList();
    }

    public Context context(ContextRequest request) {
        return context(request, List.of());
    }

    /** The same, where the corrections of some wider scopes count too. */
    public Context context(ContextRequest request, List<Caller.Agent> wider) {
        Explanation result = timed(() -> contexts.serve(access.checked(), request, wider));
        if (access.isAgent()) {
            pipeline.injected(access.readingSource(), result.context().tokens(), result.budget());
        }
        return result.context();
    }

    private <T> T timed(Supplier<T> recall) {
        long start = System.nanoTime();
        T result = recall.get();
        long nanos = System.nanoTime() - start;
        if (access.isAgent()) {
            pipeline.recalled(access.readingSource(), nanos);
        }
        return result;
    }
}
