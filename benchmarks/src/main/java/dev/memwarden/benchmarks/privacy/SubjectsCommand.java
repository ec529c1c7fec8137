package dev.memwarden.benchmarks.privacy;

import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.search.Match;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Measures the search for a person on labelled cases, and fails if a target is missed. */
@Command(name = "subjects", description = "How many mentions of a person the search finds, and how much else.")
public final class SubjectsCommand implements Callable<Integer> {
    private static final double LEAST_FOUND = 0.9;
    private static final double MOST_SECONDS = 10;

    @Parameters(
            arity = "0..1",
            description = "A folder with turns.jsonl and cases.json. Default: the cases that come with the benchmark.")
    private @Nullable Path data;

    @Option(names = "--among", paramLabel = "FILE", description = "Other people's turns, to import first. Repeatable.")
    private List<Path> among = new ArrayList<>();

    @Option(
            names = "--vault",
            paramLabel = "FOLDER",
            description = "Add the cases to this benchmark vault, such as a copy of a large one.")
    private @Nullable Path folder;

    @Option(names = "--details", description = "Name each turn that is missed or wrongly matched.")
    private boolean details;

    private int mentions;
    private int found;
    private int strangers;
    private int noise;
    private double slowest;

    @Override
    public Integer call() throws IOException {
        try (Workspace workspace = Workspace.at(null);
                Vault vault = Workspace.open(
                        folder != null ? folder : workspace.folder().resolve("vault"))) {
            among.forEach(file -> vault.sources().importFrom(file, ImportOptions.defaults(), Progress.NONE));
            Path turns = Files.write(workspace.folder().resolve("turns.jsonl"), read("turns.jsonl"));
            vault.sources().importFrom(turns, ImportOptions.defaults(), Progress.NONE);
            Json.mapper().readTree(read("cases.json")).forEach(one -> measure(vault, one));
            System.out.printf(
                    Locale.ROOT,
                    "Found %d of %d mentions (%.1f%%). Strangers certain: %d. Other matches: %d. Slowest search of %d memories: %.2f s.%n",
                    found,
                    mentions,
                    100.0 * found / mentions,
                    strangers,
                    noise,
                    vault.memories().count(MemoryFilter.ALL),
                    slowest);
        }
        return found >= LEAST_FOUND * mentions && strangers == 0 && noise <= found && slowest < MOST_SECONDS ? 0 : 1;
    }

    private void measure(Vault vault, JsonNode one) {
        Function<String, List<String>> given = kind -> one.path("identifiers")
                .path(kind)
                .valueStream()
                .map(JsonNode::asString)
                .toList();
        Subject subject =
                new Subject(given.apply("name"), given.apply("email"), given.apply("phone"), given.apply("user-id"));
        long start = System.nanoTime();
        SearchResult result = vault.privacy().find(subject, Progress.NONE);
        slowest = Math.max(slowest, (System.nanoTime() - start) / 1e9);
        Set<String> missed = new LinkedHashSet<>(one.path("must_find").propertyNames());
        mentions += missed.size();
        for (Match match : result.matches()) {
            if (missed.remove(match.memory().sourceId())) {
                found++;
            } else {
                noise++;
                strangers += match.certain() ? 1 : 0;
                detail((match.certain() ? "Stranger " : "Noise ")
                        + match.memory().sourceId() + ": " + match.clue() + " " + match.leads());
            }
        }
        missed.forEach(id ->
                detail("Missed " + id + ": " + one.path("must_find").path(id).asString()));
    }

    private void detail(String line) {
        if (details) {
            System.out.println(line);
        }
    }

    private byte[] read(String name) throws IOException {
        try (InputStream in = data == null
                ? SubjectsCommand.class.getResourceAsStream("subjects/" + name)
                : Files.newInputStream(data.resolve(name))) {
            return in.readAllBytes();
        }
    }
}
