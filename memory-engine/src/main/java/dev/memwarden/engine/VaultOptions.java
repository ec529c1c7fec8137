package dev.memwarden.engine;

import dev.memwarden.engine.keys.KeyCost;
import dev.memwarden.engine.knowledge.Extractor;
import dev.memwarden.engine.knowledge.Summariser;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.recall.Truncation;
import dev.memwarden.engine.trust.Detector;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** How a vault is run in this process. Immutable: each {@code with} method returns a changed copy, and throws a {@link VaultException} with {@code BAD_INPUT} for a number out of range.
 *
 * <pre>{@code
 * VaultOptions options = VaultOptions.defaults().withMaxTokens(2048).withBackground(false);
 * }</pre>
 */
public final class VaultOptions {
    /** Which restatements of a fact are merged. Turns never are. */
    public enum Deduplication {
        /** Those that mean the same, and differ in no negation, number, date or name. */
        SEMANTIC,
        /** Only those with the same words. */
        EXACT
    }

    private Clock clock = Clock.systemUTC();
    private long journalSizeLimit = 50L * 1024 * 1024;
    private @Nullable String embedder;
    private @Nullable Integer dimension;
    private int embeddingCacheSize = 1000;
    private boolean background = true;
    private boolean retentionOnOpening = true;
    private boolean bindToHost = true;
    private boolean cleanupOnExit = true;
    private Duration healthCheckInterval = Duration.ofSeconds(30);
    private int maxBatchSize = 50;
    private Deduplication deduplication = Deduplication.SEMANTIC;
    private int injectionLimit = 3;
    private int maxTokens = 1024;
    private Truncation truncation = Truncation.OLDEST_FIRST;
    private boolean reranking = true;
    private @Nullable List<Detector> detectors;
    private @Nullable Extractor extractor;
    private @Nullable Summariser summariser;
    private String officerName = "Officer";
    private Progress progress = Progress.NONE;
    private boolean cheapKeys;

    private VaultOptions() {}

    /** The standard models, the detectors on the class path, and background work on. */
    public static VaultOptions defaults() {
        return new VaultOptions();
    }

    public VaultOptions withClock(Clock value) {
        return with(copy -> copy.clock = value);
    }

    /** The size in bytes to which the WAL is cut back. */
    public VaultOptions withJournalSizeLimit(long bytes) {
        requireWithin("The journal size limit in bytes", bytes, 1024 * 1024, Long.MAX_VALUE);
        return with(copy -> copy.journalSizeLimit = bytes);
    }

    /** An ONNX file as the embedding model of a new vault; null for the standard one. An existing vault keeps its own. */
    public VaultOptions withModel(@Nullable Path value) {
        return with(copy -> copy.embedder =
                value == null ? null : value.toAbsolutePath().normalize().toString());
    }

    /** The embedding model of a new vault by name: {@code granite}, or the smaller and English {@code fastembed-small}. */
    public VaultOptions withEmbedder(String name) {
        String model = Embedder.named(name);
        return with(copy -> copy.embedder = model);
    }

    /** The length of vector that the model must give; null takes whatever it gives. */
    public VaultOptions withDimension(@Nullable Integer value) {
        if (value != null) {
            requireWithin("The dimension", value, 1, 8192);
        }
        return with(copy -> copy.dimension = value);
    }

    public VaultOptions withEmbeddingCacheSize(int texts) {
        requireWithin("The cache size", texts, 0, 1_000_000);
        return with(copy -> copy.embeddingCacheSize = texts);
    }

    /** Whether threads embed, consolidate and probe the pipeline while the vault is open. Short-lived processes say no. */
    public VaultOptions withBackground(boolean value) {
        return with(copy -> copy.background = value);
    }

    /** Whether opening removes what is past its retention. A tool that reviews the rules says no. No agent is served it. */
    public VaultOptions withRetentionOnOpening(boolean value) {
        return with(copy -> copy.retentionOnOpening = value);
    }

    /** Whether the engine's threads end with the host. If not, an open vault keeps the JVM alive until it is closed. */
    public VaultOptions withBindToHost(boolean value) {
        return with(copy -> copy.bindToHost = value);
    }

    /** Whether the vault drains and closes when the JVM exits, on SIGTERM and SIGINT too. */
    public VaultOptions withCleanupOnExit(boolean value) {
        return with(copy -> copy.cleanupOnExit = value);
    }

    public VaultOptions withHealthCheckInterval(Duration value) {
        requireWithin("The health check interval in milliseconds", value.toMillis(), 100, 86_400_000);
        return with(copy -> copy.healthCheckInterval = value);
    }

    /** The most memories that share one commit. */
    public VaultOptions withMaxBatchSize(int value) {
        requireWithin("The batch size", value, 1, 10_000);
        return with(copy -> copy.maxBatchSize = value);
    }

    public VaultOptions withDeduplication(Deduplication value) {
        return with(copy -> copy.deduplication = value);
    }

    /** The most recalled memories that go into one context. */
    public VaultOptions withInjectionLimit(int value) {
        requireWithin("The injection limit", value, 1, 1000);
        return with(copy -> copy.injectionLimit = value);
    }

    public VaultOptions withMaxTokens(int value) {
        requireWithin("The token budget", value, 1, 1_000_000);
        return with(copy -> copy.maxTokens = value);
    }

    public VaultOptions withTruncation(Truncation value) {
        return with(copy -> copy.truncation = value);
    }

    /** Whether a cross-encoder reorders the best hits, at a cost in time and memory. On by default. */
    public VaultOptions withReranking(boolean value) {
        return with(copy -> copy.reranking = value);
    }

    /** These detectors, in place of those on the class path. */
    public VaultOptions withDetectors(List<Detector> value) {
        return with(copy -> copy.detectors = List.copyOf(value));
    }

    /** The host's own fact extractor, in place of the rules. */
    public VaultOptions withExtractor(Extractor value) {
        return with(copy -> copy.extractor = value);
    }

    /** The host's own summariser, in place of the one that picks sentences. */
    public VaultOptions withSummariser(Summariser value) {
        return with(copy -> copy.summariser = value);
    }

    /** The name of a new vault's first officer. */
    public VaultOptions withOfficerName(String value) {
        return with(copy -> copy.officerName = value);
    }

    /** Hears of slow work while the vault opens, such as embedding everything again for a new model. */
    public VaultOptions withProgress(Progress value) {
        return with(copy -> copy.progress = value);
    }

    /** Derives keys with next to no work: only for tests, and for throwaway vaults with a random passphrase. */
    public VaultOptions withCheapKeys() {
        return with(copy -> copy.cheapKeys = true);
    }

    public Clock clock() {
        return clock;
    }

    public long journalSizeLimit() {
        return journalSizeLimit;
    }

    public @Nullable Path model() {
        return embedder == null || Embedder.builtIn(embedder).isPresent() ? null : Path.of(embedder);
    }

    /** A name that {@link #withEmbedder} takes or the path of an ONNX file; null for the standard model. */
    public @Nullable String embedder() {
        return embedder;
    }

    public @Nullable Integer dimension() {
        return dimension;
    }

    public int embeddingCacheSize() {
        return embeddingCacheSize;
    }

    public boolean background() {
        return background;
    }

    public boolean retentionOnOpening() {
        return retentionOnOpening;
    }

    public boolean bindToHost() {
        return bindToHost;
    }

    public boolean cleanupOnExit() {
        return cleanupOnExit;
    }

    public Duration healthCheckInterval() {
        return healthCheckInterval;
    }

    public int maxBatchSize() {
        return maxBatchSize;
    }

    public Deduplication deduplication() {
        return deduplication;
    }

    public int injectionLimit() {
        return injectionLimit;
    }

    public int maxTokens() {
        return maxTokens;
    }

    public Truncation truncation() {
        return truncation;
    }

    public boolean reranking() {
        return reranking;
    }

    public @Nullable List<Detector> detectors() {
        return detectors;
    }

    public @Nullable Extractor extractor() {
        return extractor;
    }

    public @Nullable Summariser summariser() {
        return summariser;
    }

    public String officerName() {
        return officerName;
    }

    public Progress progress() {
        return progress;
    }

    public KeyCost keyCost() {
        return cheapKeys ? KeyCost.TEST : KeyCost.STANDARD;
    }

    private static void requireWithin(String what, long value, long least, long most) {
        if (value < least || value > most) {
            String range = most == Long.MAX_VALUE ? "at least " + least : "from " + least + " to " + most;
            throw VaultException.badInput(what + " must be " + range + ", but was " + value + ".");
        }
    }

    private VaultOptions with(Consumer<VaultOptions> change) {
        VaultOptions copy = new VaultOptions();
        copy.clock = clock;
        copy.journalSizeLimit = journalSizeLimit;
        copy.embedder = embedder;
        copy.dimension = dimension;
        copy.embeddingCacheSize = embeddingCacheSize;
        copy.background = background;
        copy.retentionOnOpening = retentionOnOpening;
        copy.bindToHost = bindToHost;
        copy.cleanupOnExit = cleanupOnExit;
        copy.healthCheckInterval = healthCheckInterval;
        copy.maxBatchSize = maxBatchSize;
        copy.deduplication = deduplication;
        copy.injectionLimit = injectionLimit;
        copy.maxTokens = maxTokens;
        copy.truncation = truncation;
        copy.reranking = reranking;
        copy.detectors = detectors;
        copy.extractor = extractor;
        copy.summariser = summariser;
        copy.officerName = officerName;
        copy.progress = progress;
        copy.cheapKeys = cheapKeys;
        change.accept(copy);
        return copy;
    }
}
