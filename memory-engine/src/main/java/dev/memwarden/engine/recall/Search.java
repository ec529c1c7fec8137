package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.index.KeywordScores;
import dev.memwarden.engine.index.LoadedEntry;
import dev.memwarden.engine.index.PackedVectors;
import dev.memwarden.engine.index.SpaceIndex;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.models.Vectors;
import dev.memwarden.engine.read.Visibility;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Folding;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One query on its way through the read path: admit, gather, weigh, re-rank. Callers have checked the actor's reach. */
public final class Search {
    private static final int LEAST_BREADTH = 60;
    private static final ExecutorService EMBEDDING = Executors.newCachedThreadPool(work -> {
        Thread thread = new Thread(work, "memwarden-query");
        thread.setDaemon(true);
        return thread;
    });

    private final Engine engine;
    private final Scope scope;
    private final Query query;
    private final String text;
    private final String phrase;
    private final double[] weights;
    private final CompletableFuture<Optional<float[]>> vector;
    private final Map<String, Long> rowsRead = new HashMap<>();
    private boolean relevantFirst;

    Search(Engine engine, Scope scope, Query query) {
        this(engine, scope, query, Signal.weights());
    }

    /** With other weights, so that the benchmark can cross-validate them. */
    public Search(Engine engine, Scope scope, Query query, double[] weights) {
        this.engine = engine;
        this.scope = scope;
        this.query = query;
        this.weights = weights;
        text = shortened(query.text());
        phrase = Folding.fold(text).strip();
        // The model runs beside the index's loading, the graph and the keyword search.
        vector = Terms.of(text).isEmpty()
                ? CompletableFuture.completedFuture(Optional.empty())
                : CompletableFuture.supplyAsync(this::embed, EMBEDDING);
    }

    /** For callers that pass on only relevant hits: those then come before all others, whatever their scores. */
    Search relevantFirst() {
        relevantFirst = true;
        return this;
    }

    /** What an agent would be served, best first. */
    public List<Hit> hits() {
        return forAgent().hits();
    }

    /** Each candidate's signals by its row, from which the benchmark fits weights. */
    public Map<Long, double[]> signals() {
        Visibility admission = Visibility.forAgent(scope, query);
        return engine.paths()
                .indexes()
                .with(
                        engine.seals().readableSpaces(scope),
                        (sql, indexes) -> gather(sql, indexes, admission).stream()
                                .collect(Collectors.toMap(one -> one.entry.row, one -> one.signals)));
    }

    /** If nothing active is relevant, the archive is searched too. */
    Shortlist.Outcome forAgent() {
        return engine.paths().indexes().with(engine.seals().readableSpaces(scope), (sql, indexes) -> {
            Shortlist.Outcome active = rank(sql, indexes, Visibility.forAgent(scope, query));
            if (active.anyRelevant()
                    || query.includeArchived()
                    || indexes.stream().noneMatch(SpaceIndex::anyArchived)) {
                return active;
            }
            Shortlist.Outcome all = rank(sql, indexes, Visibility.forAgent(scope, query.withArchived(true)));
            return all.anyRelevant() ? all : active;
        });
    }

    /** The matches among memories of these statuses, for an officer. */
    List<Hit> among(Set<Status> statuses) {
        return engine.paths()
                .indexes()
                .with(
                        engine.seals().readableSpaces(scope),
                        (sql, indexes) -> rank(sql, indexes, new Visibility(scope, query, statuses))
                                .hits());
    }

    /** Empty if the query has no words, or the model cannot be used. */
    Optional<float[]> vector() {
        return vector.join();
    }

    @Nullable
    public Long sketch() {
        return vector().map(values -> Vectors.signs(values)[0]).orElse(null);
    }

    /** The rows of the hits, by id. */
    public Map<String, Long> rowsRead() {
        return rowsRead;
    }

    String phrase() {
        return phrase;
    }

    double[] weights() {
        return weights;
    }

    /** Whether a candidate must wait behind the relevant ones. */
    boolean putsOff(Candidate candidate) {
        return relevantFirst && !candidate.relevant;
    }

    boolean asksForThePast() {
        return query.asOf() != null;
    }

    private Shortlist.Outcome rank(Sql sql, List<SpaceIndex> indexes, Visibility admission) {
        return new Shortlist(engine, sql, this, admission).choose(gather(sql, indexes, admission), query.limit());
    }

    private List<Candidate> gather(Sql sql, List<SpaceIndex> all, Visibility admission) {
        Instant now = Objects.requireNonNullElseGet(query.asOf(), engine.clock()::instant);
        List<SpaceIndex> indexes =
                all.stream().filter(index -> index.size() > 0).toList();
        Question question = Question.of(text, all, now);
        if (indexes.isEmpty() || question.terms().isEmpty()) {
            return List.of();
        }
        List<KeywordScores> keywords = KeywordScores.of(sql, indexes, question.terms());
        Map<Long, Double> graph = engine.knowledge().factLookup().expand(scope, text, query.asOf());
        int breadth = Math.max(LEAST_BREADTH, 2 * query.limit());
        List<List<LoadedEntry>> byKeywords =
                keywords.stream().map(scores -> scores.best(breadth, admission)).toList();
        PackedVectors.Probe probe = vector().map(PackedVectors.Probe::of).orElse(null);
        List<Candidate> candidates = new ArrayList<>();
        for (int i = 0; i < indexes.size(); i++) {
            candidates.addAll(new CandidateCollector(sql, indexes.get(i), question, keywords.get(i), probe, admission)
                    .candidates(breadth, byKeywords.get(i), graph));
        }
        Priors.weigh(candidates, question, now);
        return candidates;
    }

    private Optional<float[]> embed() {
        Embeddings embeddings = engine.paths().embeddings();
        return embeddings.problem().isPresent()
                ? Optional.empty()
                : Optional.of(embeddings.embedder().embed(text));
    }

    /** A long prompt tends to put its question first or last, around what was pasted. */
    private static String shortened(String text) {
        int half = Question.MAX_LENGTH / 16;
        return text.length() <= Question.MAX_LENGTH
                ? text
                : Texts.head(text, half) + "\n" + text.substring(text.length() - half);
    }
}
