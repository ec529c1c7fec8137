package dev.memwarden.app;

import dev.memwarden.app.cli.Terminal;
import dev.memwarden.app.hosts.resident.Residents;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Json;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.ProcessBuilder.Redirect;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.node.ObjectNode;

/**
 * Makes a host's usual calls on a throwaway vault, as both client and resident. The launchers run it once to learn which classes those calls load,
 * and keep them in a class-data archive for a quick start.
 */
final class Rehearsal {
    private static final String TRANSCRIPT = """
            {"type":"user","uuid":"1","timestamp":"2026-01-01T09:00:00Z","message":{"role":"user","content":"I prefer tea. I live in Zürich, and my e-mail is ada@example.org."}}
            {"type":"assistant","uuid":"2","message":{"role":"assistant","content":[{"type":"tool_use","id":"t","name":"Read","input":{"file_path":"notes"}}]}}
            {"type":"user","uuid":"3","message":{"role":"user","content":[{"type":"tool_result","tool_use_id":"t","content":"Tea is served at four."}]}}
            """;
    private static final String MCP_SESSION = """
            {"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"r","version":"1"}}}
            {"jsonrpc":"2.0","id":2,"method":"tools/list"}
            {"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"remember","arguments":{"text":"Tea is green."}}}
            {"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"recall","arguments":{"query":"tea"}}}
            """;

    private final Path folder;
    private final PrintStream err = Terminal.system().err();

    private Rehearsal(Path folder) {
        this.folder = folder;
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Path folder = Files.createTempDirectory("memwarden-rehearsal");
        int failures;
        try {
            failures = new Rehearsal(folder).play(Path.of(args[0]));
        } finally {
            PrivateFiles.deleteTree(folder);
        }
        System.exit(failures);
    }

    private int play(Path clientClasses) throws IOException, InterruptedException {
        String key = folder.resolve("host.key").toString();
        Path transcript = Files.writeString(folder.resolve("session.jsonl"), TRANSCRIPT);
        ObjectNode event = Json.object()
                .put("hook_event_name", "UserPromptSubmit")
                .put("transcript_path", transcript.toString())
                .put("cwd", folder.resolve("project").toString())
                .put("prompt", "When is tea served?");
        int failures = failed("", "init") + failed("", "key", "add-host", "rehearsal", "--out", key);
        CompletableFuture<Integer> resident = CompletableFuture.supplyAsync(() -> failed("", "resident", "run"));
        while (!resident.isDone() && Residents.of(folder.resolve("vault")).isEmpty()) {
            LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(20));
        }
        return failures
                + failed(event.toString(), "hook", "--key-file", key)
                + failed(event.put("session_id", "next").toString(), "hook", "--key-file", key)
                + failed(MCP_SESSION, "mcp", "--key-file", key)
                + failedAsAClient(key, clientClasses)
                + failed("", "resident", "stop")
                + resident.join();
    }

    /** In a JVM of its own, which lists the few classes that a client loads. */
    private int failedAsAClient(String key, Path classes) throws IOException, InterruptedException {
        Process client = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-Xshare:off",
                        "-XX:TieredStopAtLevel=1",
                        "-XX:DumpLoadedClassList=" + classes,
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName(),
                        "mcp",
                        "--vault=" + folder.resolve("vault"),
                        "--key-file=" + key)
                .redirectInput(
                        Files.writeString(folder.resolve("calls"), MCP_SESSION).toFile())
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.INHERIT)
                .start();
        return client.waitFor() == 0 ? 0 : 1;
    }

    private int failed(String input, String... command) {
        Map<String, String> environment = Map.of(
                "HOME", folder.toString(),
                "MEMWARDEN_VAULT", folder.resolve("vault").toString(),
                "MEMWARDEN_PASSPHRASE", "for a vault that is deleted at once");
        PrintStream nowhere = new PrintStream(OutputStream.nullOutputStream(), false, StandardCharsets.UTF_8);
        InputStream in = new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8));
        return Main.run(new Terminal(in, nowhere, err, environment, null), command) == 0 ? 0 : 1;
    }
}
