package dev.memwarden.benchmarks.speed;

import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Beside the npm peers: the reference MCP memory server, and Mem0 with its local store. */
final class Peers {
    private static final String SERVER = "@modelcontextprotocol/server-memory";
    private static final int MCP_CALLS = 40;
    private static final int PEER_WARM_UP = 5;
    private static final int SEARCHES = 50;

    private final Fixtures fixtures;
    private final Corpus corpus;
    private final Path packages;
    private final Path launcher;

    Peers(Fixtures fixtures, Path packages, Path launcher) {
        this.fixtures = fixtures;
        corpus = fixtures.corpus();
        this.packages = packages;
        this.launcher = launcher;
    }

    /** Both sides search with the query's vector at hand. Adding, Memwarden embeds and Mem0 is given the vector. */
    void measureMem0(Table table) throws IOException {
        install("mem0ai", "3.3.1");
        int size = fixtures.small();
        JsonNode mem0 = runMem0(size);
        try (Vault vault = Workspace.open(fixtures.scratch(fixtures.imported(size), "small"))) {
            MemoryProvider provider = vault.provider(Corpus.SCOPE);
            Timings.of(8 * SEARCHES, call -> provider.recall(Query.of(corpus.question(call))));
            Timings search = Timings.of(SEARCHES, call -> provider.recall(Query.of(corpus.question(call))));
            Timings add = Timings.of(
                    SEARCHES,
                    call -> provider.remember(Draft.turn("user", corpus.texts().get(size + call))));
            table.faster("Search at " + Table.count(size), search, "mem0ai", timings(mem0.path("search")), 5);
            table.faster(
                    "Add at " + Table.count(size) + ", with embedding",
                    add,
                    "mem0ai, given the vector",
                    timings(mem0.path("add")),
                    0);
        }
    }

    void measureMcp(Table table, int size, double target) throws IOException {
        install(SERVER, "2026.8.31");
        ProcessBuilder reference = new ProcessBuilder(
                "node",
                packages.resolve("node_modules/" + SERVER + "/dist/index.js").toString());
        reference
                .environment()
                .put("MEMORY_FILE_PATH", graphFile(size).toAbsolutePath().toString());
        try (McpClient ours = new McpClient(ourServer(size));
                McpClient theirs = new McpClient(reference)) {
            Timings.of(MCP_CALLS, call -> ours.call("recall", Map.of("query", corpus.question(MCP_CALLS + call))));
            Timings.of(PEER_WARM_UP, call -> theirs.call("search_nodes", Map.of("query", corpus.question(call))));
            List<Timings> times = Timings.alternating(
                    MCP_CALLS,
                    call -> ours.call("remember", Map.of("text", note(call))),
                    call -> theirs.call(
                            "create_entities", Map.of("entities", List.of(entity("note " + call, note(call))))),
                    call -> ours.call("recall", Map.of("query", corpus.question(call))),
                    call -> theirs.call("search_nodes", Map.of("query", corpus.question(call))));
            table.faster(
                    "One write over MCP at " + Table.count(size), times.get(0), "server-memory", times.get(1), target);
            table.faster(
                    "One search over MCP at " + Table.count(size), times.get(2), "server-memory", times.get(3), target);
            double peak = ours.peakMegabytes();
            table.atMost(
                    "Peak memory of memwarden mcp and its resident at " + Table.count(size),
                    Table.figure(peak) + " MB",
                    "server-memory: " + Table.figure(theirs.peakMegabytes()) + " MB",
                    peak,
                    Footprint.MOST_MEGABYTES);
        }
    }

    private ProcessBuilder ourServer(int size) throws IOException {
        Path folder = fixtures.scratch(fixtures.imported(size), "large");
        Path key = fixtures.hostKey(folder);
        return new ProcessBuilder(
                launcher.toString(), "mcp", "--vault", folder.toString(), "--key-file", key.toString());
    }

    private Path graphFile(int size) throws IOException {
        return Files.write(
                fixtures.file("scratch-graph.jsonl"),
                IntStream.range(0, size)
                        .mapToObj(number -> entity(
                                        "turn " + number, corpus.texts().get(number))
                                .put("type", "entity")
                                .toString())
                        .toList());
    }

    private String note(int number) {
        return "Note " + number + ": " + corpus.texts().get(number);
    }

    private static ObjectNode entity(String name, String text) {
        ObjectNode entity = Json.object().put("name", name).put("entityType", "turn");
        entity.putArray("observations").add(text);
        return entity;
    }

    private JsonNode runMem0(int size) throws IOException {
        Path folder = fixtures.file("scratch-mem0").toAbsolutePath();
        PrivateFiles.deleteTree(folder);
        Files.createDirectories(folder);
        List<String> queries = corpus.questions().subList(0, SEARCHES);
        List<float[]> vectors = new ArrayList<>(Arrays.asList(fixtures.vectors(size)));
        queries.stream().map(fixtures.model()::embed).forEach(vectors::add);
        Fixtures.writeVectors(folder.resolve("vectors.bin"), vectors);
        Json.mapper()
                .writeValue(
                        folder.resolve("texts.json"),
                        Map.of("texts", corpus.texts().subList(0, size), "queries", queries));
        try (InputStream script = Objects.requireNonNull(Peers.class.getResourceAsStream("mem0.mjs"))) {
            Files.copy(script, packages.resolve("mem0.mjs"), StandardCopyOption.REPLACE_EXISTING);
        }
        ProcessBuilder node =
                new ProcessBuilder("node", packages.resolve("mem0.mjs").toString(), folder.toString());
        node.environment().putAll(Map.of("MEM0_TELEMETRY", "false", "MEM0_DIR", folder.toString()));
        run(node);
        return Json.mapper().readTree(folder.resolve("timings.json"));
    }

    private static Timings timings(JsonNode millis) {
        return new Timings(millis.valueStream().mapToDouble(JsonNode::asDouble).toArray());
    }

    private void install(String name, String version) throws IOException {
        if (!Files.exists(packages.resolve("node_modules").resolve(name))) {
            Files.createDirectories(packages);
            run(new ProcessBuilder(
                    "npm",
                    "install",
                    "--no-audit",
                    "--no-fund",
                    "--no-package-lock",
                    "--prefix",
                    packages.toString(),
                    name + "@" + version));
        }
    }

    /** Returns what it printed. */
    static String run(ProcessBuilder command) throws IOException {
        Process process = command.redirectError(ProcessBuilder.Redirect.INHERIT).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.onExit().join().exitValue() != 0) {
            throw new IOException(command.command().get(0) + " failed");
        }
        return output;
    }
}
