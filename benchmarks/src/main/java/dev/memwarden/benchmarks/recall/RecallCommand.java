package dev.memwarden.benchmarks.recall;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.recall.Signal;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.wiring.Services;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;

/** Measures evidence recall through the real read path, with weights that never saw the conversation being scored. */
@Command(name = "recall", description = "Evidence recall@5 and @10, cross-validated by conversation.")
public final class RecallCommand implements Callable<Integer> {
    @Parameters(paramLabel = "DIR", description = "Holds turns.jsonl and questions.jsonl.")
    private Path data = Path.of("");

    @Option(
            names = "--vault",
            paramLabel = "DIR",
            description = "Use or keep the vault here, to skip embedding next time.")
    private @Nullable Path kept;

    @Option(
            names = "--answers",
            paramLabel = "FILE",
            description = "Only score this output of 'memwarden recall --queries --json'.")
    private List<Path> answers = new ArrayList<>();

    @Option(
            names = "--categories",
            split = ",",
            defaultValue = "multi-hop,time,open,single fact",
            description = "Their names, in order.")
    private List<String> categories = new ArrayList<>();

    @Option(names = "--at-least", description = "Exit 1 if recall@10 is lower.")
    private double target;

    @Override
    public Integer call() throws IOException {
        List<Labelled> questions = Labelled.read(data.resolve("questions.jsonl"));
        double lowest = 1;
        for (Path file : answers) {
            lowest = Math.min(lowest, scoreAnswers(questions, file));
        }
        if (answers.isEmpty()) {
            try (Workspace workspace = Workspace.at(kept);
                    Vault vault = Workspace.open(workspace.folder())) {
                if (vault.memories().count(MemoryFilter.ALL) == 0) {
                    vault.sources().importFrom(data.resolve("turns.jsonl"), ImportOptions.defaults(), Progress.NONE);
                }
                lowest = crossValidate(Internals.of(vault), questions);
            }
        }
        return lowest >= target ? 0 : 1;
    }

    private double scoreAnswers(List<Labelled> questions, Path file) throws IOException {
        List<String> lines = Files.readAllLines(file);
        Scores scores = new Scores(categories);
        for (int i = 0; i < questions.size(); i++) {
            JsonNode hits = Json.mapper().readTree(lines.get(i)).path("hits");
            scores.add(
                    questions.get(i),
                    hits.valueStream()
                            .map(hit -> hit.path("sourceId").asString(""))
                            .toList());
        }
        scores.print(System.out, String.valueOf(file.getFileName()));
        return scores.atTen();
    }

    private double crossValidate(Services engine, List<Labelled> questions) {
        Map<Long, String> sourceIds = new HashMap<>();
        engine.db().run(sql -> engine.rows().each(sql, "1", row -> sourceIds.put(row.row(), sourceIdOf(row.memory()))));
        Map<String, List<WeightFit.Example>> examples = questions.stream()
                .collect(Collectors.groupingBy(
                        Labelled::user,
                        TreeMap::new,
                        Collectors.mapping(question -> example(engine, question, sourceIds), Collectors.toList())));
        Map<String, double[]> heldOut = new HashMap<>();
        examples.keySet().forEach(user -> heldOut.put(user, fitWithout(user, examples)));
        Scores scores = new Scores(categories);
        for (Labelled question : questions) {
            List<Hit> hits = engine.paths()
                    .ranker()
                    .search(
                            asker(engine, question),
                            Query.of(question.query()),
                            Objects.requireNonNull(heldOut.get(question.user())));
            scores.add(
                    question, hits.stream().map(hit -> sourceIdOf(hit.memory())).toList());
        }
        scores.print(System.out, "Cross-validated: each conversation ranked with weights fitted on the others");
        double[] weights = fitWithout("", examples);
        System.out.printf(Locale.ROOT, "%n%-24s %7s %7s%n", "signal", "fitted", "shipped");
        for (int i = 0; i < Signal.FITTED; i++) {
            System.out.printf(
                    Locale.ROOT,
                    "%-24s %7.1f %7.1f%n",
                    List.of(Signal.values()).get(i),
                    weights[i],
                    Signal.weights()[i]);
        }
        return scores.atTen();
    }

    private static double[] fitWithout(String user, Map<String, List<WeightFit.Example>> examples) {
        return WeightFit.fit(examples.entrySet().stream()
                .filter(conversation -> !conversation.getKey().equals(user))
                .flatMap(conversation -> conversation.getValue().stream())
                .toList());
    }

    private static WeightFit.Example example(Services engine, Labelled question, Map<Long, String> sourceIds) {
        Map<Long, double[]> signals =
                engine.paths().ranker().signals(asker(engine, question), Query.of(question.query()));
        List<double[]> evidence = signals.entrySet().stream()
                .filter(candidate -> question.evidence().contains(sourceIds.getOrDefault(candidate.getKey(), "")))
                .map(Map.Entry::getValue)
                .toList();
        return new WeightFit.Example(List.copyOf(signals.values()), evidence);
    }

    private static Caller.Agent asker(Services engine, Labelled question) {
        return engine.caller().agent(Scope.ofUser(question.user()));
    }

    private static String sourceIdOf(Memory memory) {
        return Objects.requireNonNullElse(memory.sourceId(), "");
    }
}
