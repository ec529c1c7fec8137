package dev.memwarden.benchmarks.speed;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.MemoryProvider;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.models.ModelFolders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The peak resident memory of a small host that embeds the engine. It runs in a JVM of its own, on Linux. */
public final class Footprint {
    static final int MOST_MEGABYTES = 450;
    private static final int MOST_MEGABYTES_IN_ENGLISH = 200;
    private static final List<String> SMALL_JVM =
            List.of("-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-Xms16m", "-Xmn8m", "-Xmx96m", "-Xss512k");
    private static final int TURNS = 100;

    private Footprint() {}

    /** Takes a vault, a host's key file and a file of prompts, holds a conversation, and prints its peak. */
    public static void main(String[] args) throws IOException {
        try (Credential key = Credential.keyFile(Path.of(args[1]));
                Vault vault = Vault.open(Path.of(args[0]), key, VaultOptions.defaults())) {
            MemoryProvider provider = vault.provider(Corpus.SCOPE);
            for (String prompt : Files.readAllLines(Path.of(args[2]))) {
                provider.injectContext(prompt);
                provider.recall(Query.of(prompt));
                provider.onTurnComplete(prompt, "Let me look that up.");
                provider.remember(Draft.note("A reader asks: " + prompt).withOrigin(Origin.WEB));
            }
            System.out.println(peakMegabytes(ProcessHandle.current().pid()));
        }
    }

    static void measure(Table table, Fixtures fixtures) throws IOException {
        String work = "Peak resident memory, embedded, at " + Table.count(fixtures.small());
        Path noModels = Files.createDirectories(fixtures.file("no-models"));
        double english = peak(fixtures, fixtures.english(), Map.of(ModelFolders.VARIABLE, noModels.toString()));
        table.atMost(
                work + ", the English embedder alone",
                Table.figure(english) + " MB",
                "",
                english,
                MOST_MEGABYTES_IN_ENGLISH);
        double all = peak(fixtures, fixtures.imported(fixtures.small()), Map.of());
        table.atMost(work + ", every model", Table.figure(all) + " MB", "", all, MOST_MEGABYTES);
    }

    private static double peak(Fixtures fixtures, Path vault, Map<String, String> environment) throws IOException {
        Path folder = fixtures.scratch(vault, "small");
        Path key = fixtures.hostKey(folder);
        Path prompts = Files.write(
                fixtures.file("prompts.txt"), fixtures.corpus().questions().subList(0, TURNS));
        List<String> command = new ArrayList<>(
                List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
        command.addAll(SMALL_JVM);
        command.addAll(List.of(
                "-cp",
                System.getProperty("java.class.path"),
                Footprint.class.getName(),
                folder.toString(),
                key.toString(),
                prompts.toString()));
        ProcessBuilder host = new ProcessBuilder(command);
        host.environment().put("MALLOC_ARENA_MAX", "1");
        host.environment().putAll(environment);
        return Double.parseDouble(Peers.run(host).strip());
    }

    static double peakMegabytes(long pid) throws IOException {
        return Files.readAllLines(Path.of("/proc", Long.toString(pid), "status")).stream()
                .filter(line -> line.startsWith("VmHWM:"))
                .mapToDouble(line -> Long.parseLong(line.replaceAll("\\D", "")) / 1024.0)
                .findFirst()
                .orElseThrow();
    }
}
