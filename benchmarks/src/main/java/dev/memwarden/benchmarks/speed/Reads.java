package dev.memwarden.benchmarks.speed;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.browse.MemoryOrder;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.index.StoredVectors;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.models.Encoder;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** Reading by id, and whole recall: embed, keywords, vectors, rank and the durable log of what was served. */
final class Reads {
    private static final int WARM_UP = 400;
    private static final int CALLS = 350;
    private static final int RERANKED_CALLS = 100;
    private static final int WARM_IDS = 1000;

    private final Fixtures fixtures;
    private final Corpus corpus;

    Reads(Fixtures fixtures) {
        this.fixtures = fixtures;
        corpus = fixtures.corpus();
    }

    void measure(Table table) throws IOException {
        String work = "Whole recall at " + Table.count(fixtures.large());
        try (Vault vault = open(fixtures.scratch(fixtures.imported(fixtures.large()), "large"))) {
            Embedder model = fixtures.model();
            double cold = Timings.seconds(() -> recall(vault, Corpus.SCOPE).accept(0));
            List<Timings> times = warm(recall(vault, Corpus.SCOPE), call -> model.embed(unseen(call)));
            table.within(work + ", p50", times.get(0), "embedding alone", times.get(1), 50, 4);
            table.within(work + ", p95", times.get(0), "embedding alone", times.get(1), 95, 6);
            table.report(work + ", first after opening", Table.figure(cold) + " s", "", "");
            List<String> ids = vault.memories().page(MemoryFilter.ALL, MemoryOrder.NEWEST_FIRST, 0, WARM_IDS).stream()
                    .map(Memory::id)
                    .toList();
            IntConsumer read = call -> Objects.requireNonNull(
                    vault.memories().get(ids.get(call * 31 % ids.size())).orElse(null));
            Timings.of(50_000, read);
            Timings reads = Timings.of(50_000, read);
            table.atMost("Read by id, p99, warm", reads.describe(99), "published: 0.1 ms", reads.percentile(99), 0.1);
        }
    }

    void measureReranked(Table table) throws IOException {
        try (Vault vault = Workspace.open(fixtures.grown(), Workspace.options().withEmbeddingCacheSize(0))) {
            IntConsumer recall = recall(vault, Corpus.SCOPE);
            Timings.of(RERANKED_CALLS, recall);
            Timings times = Timings.of(RERANKED_CALLS, call -> recall.accept(RERANKED_CALLS + call));
            table.atMost(
                    "Whole recall with re-ranking at " + Table.count(fixtures.huge()),
                    times.describe(50),
                    "",
                    times.percentile(50),
                    100);
        }
    }

    void measureGrown(Table table) throws IOException {
        String huge = Table.count(fixtures.huge());
        PrivateFiles.deleteTree(fixtures.file("scratch-alone"));
        try (Vault large = open(fixtures.scratch(fixtures.imported(fixtures.large()), "large"));
                Vault grown = open(fixtures.grown());
                Vault alone = open(fixtures.file("scratch-alone"))) {
            Growth.lightTurns(corpus)
                    .forEach(turn -> alone.provider(turn.scope()).remember(turn));
            List<Timings> light = warm(recall(grown, Growth.LIGHT_USER), recall(alone, Growth.LIGHT_USER));
            String work = "A user with " + Table.count(Growth.lightTurns(corpus).size()) + " in a vault of " + huge;
            table.within(work, light.get(0), "alone in a vault", light.get(1), 50, 1.5);
            double same = IntStream.range(0, 100)
                            .filter(call -> nearest(grown, call).equals(nearest(alone, call)))
                            .count()
                    / 100.0;
            table.atLeast(work + ": queries with the same vector hits", Table.figure(same), "", same, 1);
            List<Timings> times = warm(recall(grown, Corpus.SCOPE), recall(large, Corpus.SCOPE));
            table.within(
                    "Whole recall at " + huge,
                    times.get(0),
                    "at " + Table.count(fixtures.large()),
                    times.get(1),
                    50,
                    4);
        }
    }

    /** With no cache, so that every query is embedded, and no re-ranking, which would hide all else. */
    private Vault open(Path folder) {
        return Workspace.open(
                folder,
                Workspace.options()
                        .withEmbedder(fixtures.embedder())
                        .withEmbeddingCacheSize(0)
                        .withReranking(false));
    }

    private IntConsumer recall(Vault vault, Scope scope) {
        MemoryProvider provider = vault.provider(scope);
        return call -> {
            if (provider.recall(Query.of(unseen(call))).isEmpty()) {
                throw new IllegalStateException("Nothing was recalled");
            }
        };
    }

    /** Both sides ask the same question, and the second must not find its states kept. */
    private String unseen(int question) {
        Encoder.shared().clearCache();
        return corpus.question(question);
    }

    /** The timed questions are not those of the warm-up. */
    private static List<Timings> warm(IntConsumer one, IntConsumer other) {
        Timings.alternating(WARM_UP, one, other);
        return Timings.alternating(CALLS, call -> one.accept(WARM_UP + call), call -> other.accept(WARM_UP + call));
    }

    private List<Float> nearest(Vault vault, int question) {
        Services engine = Internals.of(vault);
        float[] vector = engine.paths().embeddings().embedder().embed(corpus.question(question));
        long space = engine.seals().space(Growth.LIGHT_USER, Audience.USER);
        return engine.paths().storedVectors().nearest(space, vector, 10, Set.of(Status.ACTIVE), Kinds.TURN).stream()
                .map(StoredVectors.Neighbour::cosine)
                .toList();
    }
}
