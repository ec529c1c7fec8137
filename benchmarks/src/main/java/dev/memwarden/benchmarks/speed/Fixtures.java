package dev.memwarden.benchmarks.speed;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.models.Embedder;
import java.io.IOException;
import java.io.Reader;
import java.io.Writer;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.List;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.CRC32;

/** The vectors and vaults that the measurements run on. Each is built once for a build of the engine, and kept in the work folder. */
final class Fixtures {
    static final int DIMENSION = 384;
    static final int TENTHS = 10;
    private static final int TEXTS_A_SAMPLED = 10;

    private final Path work;
    private final Corpus corpus;
    private final String embedder;
    private final int growth;
    private final Properties seconds = new Properties();

    Fixtures(Path work, Corpus corpus, String embedder, int growth) throws IOException {
        this.embedder = embedder;
        this.growth = growth;
        this.work = Files.createDirectories(work);
        this.corpus = corpus;
        if (Files.exists(work.resolve("seconds.properties"))) {
            try (Reader in = Files.newBufferedReader(work.resolve("seconds.properties"))) {
                seconds.load(in);
            }
        }
        // What another build of the engine took says nothing about this one.
        double build = (double) engineChecksum();
        if (seconds("engine") != build) {
            seconds.clear();
            note("engine", build);
        }
    }

    /** The vaults' embedder, with no cache. */
    Embedder model() {
        return Embedder.of(embedder, 0);
    }

    String embedder() {
        return embedder;
    }

    Corpus corpus() {
        return corpus;
    }

    int small() {
        return large() / 10;
    }

    int large() {
        return corpus.texts().size();
    }

    int huge() {
        return large() * growth;
    }

    Path file(String name) {
        return work.resolve(name);
    }

    /** How long a step took when it was last done. */
    double seconds(String step) {
        return Double.parseDouble(seconds.getProperty(step, "NaN"));
    }

    /** The vectors that the model gave when so many turns were imported, before the vault quantised them. */
    float[][] vectors(int size) throws IOException {
        imported(size);
        float[][] vectors = new float[size][DIMENSION];
        var stored = ByteBuffer.wrap(Files.readAllBytes(vectorFile(size))).asFloatBuffer();
        Arrays.stream(vectors).forEach(stored::get);
        return vectors;
    }

    /** A vault into which so many turns were imported from files, and then consolidated. Do not change it. */
    Path imported(int size) throws IOException {
        Path folder = file("vault-" + size);
        if (!seconds.containsKey("built-" + size)) {
            PrivateFiles.deleteTree(folder);
            long start = System.nanoTime();
            // The texts all differ, so the cache saves the import nothing. It only keeps the vectors for the peers.
            try (Vault vault = Workspace.open(
                    folder, Workspace.options().withEmbedder(embedder).withEmbeddingCacheSize(2 * size))) {
                timeImport(vault, size);
                Embedder cached = Internals.of(vault).paths().embeddings().embedder();
                writeVectors(
                        vectorFile(size),
                        corpus.texts().stream().limit(size).map(cached::embed).toList());
                note(
                        "consolidate-" + size,
                        Timings.seconds(() -> vault.lifecycle().consolidate(Progress.NONE)));
            }
            note("built-" + size, (System.nanoTime() - start) / 1e9);
        }
        return folder;
    }

    /** The small vault, changed to the English embedder. Do not change it. */
    Path english() throws IOException {
        Path folder = file("vault-english");
        if (!seconds.containsKey("english")) {
            try (Vault vault = Workspace.open(copy(imported(small()), folder))) {
                note("english", Timings.seconds(() -> vault.recall().changeEmbedder(Embedder.BUNDLED, Progress.NONE)));
            }
        }
        return folder;
    }

    /** The large vault, grown with copies. The caller may search it, and nothing more. */
    Path grown() throws IOException {
        Path folder = file("vault-" + huge());
        if (!seconds.containsKey("grow-" + huge())) {
            copy(imported(large()), folder);
            float[][] vectors = vectors(large());
            try (Vault vault = Workspace.open(folder)) {
                note("grow-" + huge(), Timings.seconds(() -> new Growth(vault, corpus, vectors).growTo(huge())));
            }
        }
        return folder;
    }

    /** A copy to work on, which replaces the last one of that name. */
    Path scratch(Path vault, String name) throws IOException {
        return copy(vault, file("scratch-" + name));
    }

    /** Adds a host's key to a scratch vault. */
    Path hostKey(Path folder) throws IOException {
        Path key = file("host.key");
        Files.deleteIfExists(key);
        try (Vault vault = Workspace.open(folder)) {
            vault.keys().addHost("benchmark", Corpus.SCOPE, key);
        }
        return key;
    }

    static void writeVectors(Path file, List<float[]> vectors) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(vectors.size() * DIMENSION * Float.BYTES);
        vectors.forEach(bytes.asFloatBuffer()::put);
        Files.write(file, bytes.array());
    }

    private static long engineChecksum() throws IOException {
        CRC32 checksum = new CRC32();
        try {
            checksum.update(Files.readAllBytes(Path.of(Vault.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI())));
        } catch (URISyntaxException e) {
            throw new IOException("The engine's jar cannot be found", e);
        }
        return checksum.getValue();
    }

    private Path vectorFile(int size) {
        return file("vectors-" + size + ".bin");
    }

    /** Seconds that the model alone would take for those texts, with one worker a core, judged by a sample. */
    private double timeModel(List<String> texts) {
        Embedder model = model();
        model.clearCache();
        return TEXTS_A_SAMPLED
                * Timings.seconds(() -> IntStream.range(0, texts.size() / TEXTS_A_SAMPLED)
                        .parallel()
                        .forEach(i -> model.embed(texts.get(i * TEXTS_A_SAMPLED))));
    }

    /** A tenth at a time, with the model alone timed before and after each, since a machine's speed drifts. */
    private void timeImport(Vault vault, int size) throws IOException {
        vault.recall().modelProblem().ifPresent(problem -> {
            throw new IllegalStateException(problem);
        });
        int tenth = size / TENTHS;
        timeModel(corpus.texts().subList(0, tenth));
        double all = 0;
        for (int part = 0; part < TENTHS; part++) {
            List<String> texts = corpus.texts().subList(part * tenth, (part + 1) * tenth);
            Path turns = file("turns-" + size + "-" + part + ".jsonl");
            corpus.write(turns, part * tenth, part == TENTHS - 1 ? size : (part + 1) * tenth);
            double before = timeModel(texts);
            double taken =
                    Timings.seconds(() -> vault.sources().importFrom(turns, ImportOptions.defaults(), Progress.NONE));
            note("model-" + size + "-" + part, (before + timeModel(texts)) / 2);
            note("import-" + size + "-" + part, taken);
            all += taken;
        }
        if (vault.memories().count(MemoryFilter.ALL) != size) {
            throw new IllegalStateException("The import did not store every turn");
        }
        note("import-" + size, all);
    }

    private void note(String step, double taken) throws IOException {
        seconds.setProperty(step, Double.toString(taken));
        try (Writer out = Files.newBufferedWriter(file("seconds.properties"))) {
            seconds.store(out, null);
        }
    }

    private static Path copy(Path vault, Path target) throws IOException {
        PrivateFiles.deleteTree(target);
        try (Stream<Path> files = Files.walk(vault)) {
            for (Path file : files.toList()) {
                Files.copy(file, target.resolve(vault.relativize(file)), StandardCopyOption.COPY_ATTRIBUTES);
            }
        }
        return target;
    }
}
