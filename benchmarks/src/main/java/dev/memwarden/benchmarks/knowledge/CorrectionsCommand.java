package dev.memwarden.benchmarks.knowledge;

import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.benchmarks.knowledge.WorkScenario.Line;
import dev.memwarden.benchmarks.knowledge.WorkScenario.Probe;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.hosts.ProjectMemory;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.recall.TokenCounter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Scores the context that a hook gives after some days of work, beside plain BM25 over the same turns. */
@Command(name = "corrections", description = "Measures how often a correction wins in the context that is given.")
public final class CorrectionsCommand implements Callable<Integer> {
    private static final int HOOK_TOKENS = 1500;
    private static final int BM25_HITS = 5;
    private static final Pattern ELEMENT = Pattern.compile("(?s)<memory ([^>]*)>(.*?)</memory>");

    @Option(names = "--scenarios", description = "held-out (the default) or tuning.")
    private String set = "held-out";

    @Option(names = "--vault", description = "A folder that keeps the vault for the next run.")
    private @Nullable Path kept;

    @Option(names = "--embedder", description = "A built-in embedder other than the default, such as fastembed-small.")
    private @Nullable String embedder;

    @Option(names = "--show", description = "Prints each context that failed.")
    private boolean show;

    @Option(names = "--at-least", description = "Exits with 1 if a smaller share of the corrections wins.")
    private double target;

    @Override
    public Integer call() throws IOException {
        List<Line> filler = WorkScenario.read("work-filler.txt").get(0).lines();
        List<WorkScenario> scenarios = WorkScenario.read("work-" + set + ".txt");
        Tally ours = new Tally();
        Tally keywords = new Tally();
        try (Workspace workspace = Workspace.at(kept);
                Vault vault = Workspace.open(
                        workspace.folder().resolve("vault"),
                        embedder == null
                                ? Workspace.options()
                                : Workspace.options().withEmbedder(embedder))) {
            for (WorkScenario scenario : scenarios) {
                List<Line> lines = Stream.concat(scenario.lines().stream(), filler.stream())
                        .sorted(Comparator.comparingInt(Line::day))
                        .toList();
                List<Draft> drafts = new ArrayList<>();
                lines.forEach(line -> drafts.add(line.draft(drafts.size())));
                ProjectMemory memory = record(vault, Scope.ofUser(scenario.name()), lines, drafts);
                for (Probe probe : scenario.probes()) {
                    String context = memory.context(probe.prompt(), HOOK_TOKENS).text();
                    if (!ours.add(probe, context) && show) {
                        System.out.printf("%s: %s%n%s%n%n", scenario.name(), probe, context);
                    }
                    keywords.add(probe, bm25(drafts, probe.prompt()));
                }
            }
        }
        System.out.printf(
                "%d scenarios (%s, model-labelled): %d corrections, %d statements that stand%n",
                scenarios.size(), set, ours.corrections, ours.standing);
        System.out.println("            wins  current  stale absent  standing given  wrongly ended  tokens");
        ours.print("Memwarden");
        keywords.print("BM25");
        return ours.won >= target * ours.corrections ? 0 : 1;
    }

    /** As the hooks do: each day is a session of one project. */
    private static ProjectMemory record(Vault vault, Scope user, List<Line> lines, List<Draft> drafts) {
        Scope project = vault.hosts().projectScope(user, "project", "0000000a");
        ProjectMemory memory = vault.hosts().project(user, project);
        for (int day : lines.stream().map(Line::day).distinct().toList()) {
            List<Draft> ofTheDay = Stream.iterate(0, at -> at < lines.size(), at -> at + 1)
                    .filter(at -> lines.get(at).day() == day)
                    .map(drafts::get)
                    .toList();
            vault.provider(project.withSession("day " + day)).rememberAll(ofTheDay).stream()
                    .flatMap(result -> result.written().stream())
                    .forEach(memory::share);
        }
        vault.lifecycle().consolidate(Progress.NONE);
        return memory;
    }

    /** The best turns by Okapi BM25 with k1 = 1.2 and b = 0.75, each with its date. */
    private static String bm25(List<Draft> drafts, String prompt) {
        List<List<String>> texts =
                drafts.stream().map(draft -> terms(draft.text())).toList();
        double usual = texts.stream().mapToInt(List::size).average().orElse(1);
        double[] scores = new double[texts.size()];
        for (String term : terms(prompt)) {
            long holders = texts.stream().filter(text -> text.contains(term)).count();
            double rarity = Math.log(1 + (texts.size() - holders + 0.5) / (holders + 0.5));
            for (int at = 0; at < scores.length; at++) {
                long count = texts.get(at).stream().filter(term::equals).count();
                scores[at] += rarity
                        * count
                        * 2.2
                        / (count + 1.2 * (0.25 + 0.75 * texts.get(at).size() / usual));
            }
        }
        return Stream.iterate(0, at -> at < scores.length, at -> at + 1)
                .filter(at -> scores[at] > 0)
                .sorted(Comparator.comparingDouble(at -> -scores[at]))
                .limit(BM25_HITS)
                .map(drafts::get)
                .map(draft -> "<memory date=\"%.10s\">%s</memory>".formatted(draft.createdAt(), draft.text()))
                .collect(Collectors.joining("\n"));
    }

    private static List<String> terms(String text) {
        return Terms.of(text).stream()
                .filter(term -> !WordClasses.FUNCTION.contains(term.word()))
                .map(Terms.Term::text)
                .toList();
    }

    private static final class Tally {
        int corrections;
        int won;
        int current;
        int staleAbsent;
        int standing;
        int given;
        int wronglyEnded;
        long tokens;

        /** A correction wins if an unmarked element has its value, and every element with a stale value alone is marked. */
        boolean add(Probe probe, String context) {
            List<MatchResult> elements = ELEMENT.matcher(context).results().toList();
            List<String> holding = elements.stream()
                    .filter(element -> !element.group(1).contains("until="))
                    .map(element -> element.group(2))
                    .toList();
            boolean present = holding.stream().anyMatch(text -> has(text, probe.current()));
            tokens += TokenCounter.count(context);
            if (probe.stale().isEmpty()) {
                boolean ended = elements.stream()
                        .anyMatch(element ->
                                element.group(1).contains("until=") && has(element.group(2), probe.current()));
                standing++;
                given += present ? 1 : 0;
                wronglyEnded += ended ? 1 : 0;
                return present && !ended;
            }
            boolean clean = holding.stream()
                    .filter(text -> !has(text, probe.current()))
                    .noneMatch(text -> probe.stale().stream().anyMatch(value -> has(text, value)));
            corrections++;
            current += present ? 1 : 0;
            staleAbsent += clean ? 1 : 0;
            won += present && clean ? 1 : 0;
            return present && clean;
        }

        void print(String name) {
            System.out.printf(
                    Locale.ROOT,
                    "%-10s %5.3f %8.3f %13.3f %15.3f %14.3f %7d%n",
                    name,
                    won / (double) corrections,
                    current / (double) corrections,
                    staleAbsent / (double) corrections,
                    given / (double) standing,
                    wronglyEnded / (double) standing,
                    tokens / (corrections + standing));
        }

        private static boolean has(String text, String value) {
            return text.toLowerCase(Locale.ROOT).contains(value.toLowerCase(Locale.ROOT));
        }
    }
}
