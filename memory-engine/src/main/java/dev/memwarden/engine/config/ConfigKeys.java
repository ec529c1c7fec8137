package dev.memwarden.engine.config;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.recall.Truncation;
import dev.memwarden.engine.text.Texts;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Each key of the settings file, and what it does. */
final class ConfigKeys {
    private static final String FORMAT = "1";
    private static final Pattern QUANTITY = Pattern.compile("(\\d{1,9}) ?([a-z]*)");
    private static final Map<String, Long> BYTES = Map.of(
            "", 1L, "b", 1L, "kb", 1L << 10, "kib", 1L << 10, "mb", 1L << 20, "mib", 1L << 20, "gb", 1L << 30, "gib",
            1L << 30);
    private static final Map<String, Long> MILLIS =
            Map.of("ms", 1L, "s", 1000L, "m", 60_000L, "min", 60_000L, "h", 3_600_000L);

    private final Map<String, Consumer<String>> setters = new LinkedHashMap<>();
    private final Path base;
    private VaultOptions options = VaultOptions.defaults();
    private @Nullable Path vault;

    ConfigKeys(Path base) {
        this.base = base;
        setters.put("format", value -> only(FORMAT, value));
        setters.put("provider.type", value -> only("in_process", value));
        setters.put("provider.storage.engine", value -> only("sqlite", value));
        setters.put("provider.storage.path", value -> vault = path(value.replaceFirst("(?i)(?<=[^/\\\\])\\.db$", "")));
        setters.put(
                "provider.storage.wal_mode",
                value -> alwaysOn(value, "several processes share a vault through its WAL"));
        option(
                "storage.journal_size_limit",
                (o, value) -> o.withJournalSizeLimit(quantity(value, BYTES, "a size such as 50MB")));
        option(
                "embeddings.model",
                (o, value) -> Embedder.builtIn(value).isPresent() ? o.withEmbedder(value) : o.withModel(model(value)));
        setters.put("provider.embeddings.backend", value -> only("onnx", value));
        option("embeddings.dimension", (o, value) -> o.withDimension(number(value)));
        option("embeddings.cache_size", (o, value) -> o.withEmbeddingCacheSize(number(value)));
        option("lifecycle.bind_to_host", (o, value) -> o.withBindToHost(flag(value)));
        option("lifecycle.cleanup_on_exit", (o, value) -> o.withCleanupOnExit(flag(value)));
        option(
                "lifecycle.health_check_interval",
                (o, value) ->
                        o.withHealthCheckInterval(Duration.ofMillis(quantity(value, MILLIS, "a time such as 30s"))));
        setters.put(
                "provider.ingestion.validate_writes",
                value -> alwaysOn(value, "every write is verified by reading it back"));
        option("ingestion.max_batch_size", (o, value) -> o.withMaxBatchSize(number(value)));
        option(
                "ingestion.deduplication",
                (o, value) -> o.withDeduplication(Texts.constant(VaultOptions.Deduplication.class, value)));
        option("context.injection_limit", (o, value) -> o.withInjectionLimit(number(value)));
        option("context.rerank", (o, value) -> o.withReranking(flag(value)));
        option("context.max_tokens", (o, value) -> o.withMaxTokens(number(value)));
        option("context.truncation_strategy", (o, value) -> o.withTruncation(Texts.constant(Truncation.class, value)));
    }

    /** The names that may follow a prefix, which is empty or ends in a dot. */
    List<String> below(String prefix) {
        return setters.keySet().stream()
                .filter(path -> path.startsWith(prefix))
                .map(path -> path.substring(prefix.length()).split("\\.")[0])
                .distinct()
                .toList();
    }

    void set(String path, String value) {
        Objects.requireNonNull(setters.get(path)).accept(value);
    }

    <T> T result(BiFunction<Optional<Path>, VaultOptions, T> make) {
        return make.apply(Optional.ofNullable(vault), options);
    }

    private void option(String path, BiFunction<VaultOptions, String, VaultOptions> change) {
        setters.put("provider." + path, value -> options = change.apply(options, value));
    }

    private Path model(String value) {
        // A path that is missing for now is left to the embedder, so that keyword search and erasure still work.
        boolean looksLikePath = value.contains("/") || value.contains("\\") || value.endsWith(".onnx");
        if (!looksLikePath && !Files.exists(path(value))) {
            throw VaultException.badInput(
                    "Expected " + Embedder.GRANITE + ", " + Embedder.BUNDLED + ", or the path of an ONNX model.");
        }
        return path(value);
    }

    private Path path(String value) {
        if (value.isEmpty()) {
            throw VaultException.badInput("Expected a path.");
        }
        try {
            return value.startsWith("~/")
                    ? Path.of(System.getProperty("user.home"), value.substring(2))
                    : base.resolve(value).normalize();
        } catch (InvalidPathException e) {
            throw VaultException.badInput("This system does not allow that path.");
        }
    }

    private static void only(String expected, String value) {
        if (!value.equalsIgnoreCase(expected)) {
            throw VaultException.badInput("This version supports only " + expected + ".");
        }
    }

    private static void alwaysOn(String value, String because) {
        if (!flag(value)) {
            throw VaultException.badInput("It cannot be turned off: " + because + ".");
        }
    }

    private static boolean flag(String value) {
        return switch (value.toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on" -> true;
            case "false", "no", "off" -> false;
            default -> throw VaultException.badInput("Expected true or false.");
        };
    }

    private static int number(String value) {
        return (int) quantity(value, Map.of("", 1L), "a whole number that is not negative");
    }

    private static long quantity(String value, Map<String, Long> units, String expected) {
        Matcher parts = QUANTITY.matcher(value.toLowerCase(Locale.ROOT));
        Long unit = parts.matches() ? units.get(parts.group(2)) : null;
        if (unit == null) {
            throw VaultException.badInput("Expected " + expected + ".");
        }
        return Long.parseLong(parts.group(1)) * unit;
    }
}
