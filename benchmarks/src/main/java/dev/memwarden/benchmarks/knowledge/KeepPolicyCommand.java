package dev.memwarden.benchmarks.knowledge;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.benchmarks.Workspace;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Hit;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.lifecycle.KeepPolicy;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Services;
import dev.memwarden.engine.write.WriteHook;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * Evidence recall@10 with half of each conversation's turns active. Conversations are taken in order: each is measured
 * before any feedback on it is given, so the learned policy knows only those that came before.
 */
@Command(name = "keep-policy", description = "Compares the learned keep policy with keeping the newest turns.")
public final class KeepPolicyCommand implements Callable<Integer> {
    private static final double SHARE = 0.5;

    @Parameters(description = "The folder that holds turns.jsonl and questions.jsonl.")
    private Path data = Path.of("");

    @Option(names = "--vault", required = true, description = "A new folder for the vault.")
    private Path folder = Path.of("");

    @Option(names = "--conversations", description = "Uses only the first so many.")
    private int conversations = Integer.MAX_VALUE;

    @Option(names = "--policies", split = ",", description = "Measures only these: all, newest, fixed, learned.")
    private List<String> policies =
            Arrays.stream(Policy.values()).map(Texts::word).toList();

    private enum Policy {
        ALL,
        NEWEST,
        FIXED,
        LEARNED
    }

    private final Map<Policy, DoubleSummaryStatistics> recall = new EnumMap<>(Policy.class);

    @Override
    public Integer call() throws IOException {
        List<Conversations.Question> questions = Conversations.questions(data);
        Map<String, List<Conversations.Turn>> byUser = Conversations.turns(data).stream()
                .collect(Collectors.groupingBy(Conversations.Turn::user, TreeMap::new, Collectors.toList()));
        try (Credential passphrase =
                        Credential.passphrase(UUID.randomUUID().toString().toCharArray());
                Vault vault = Vault.create(
                                folder, passphrase, Workspace.options().withEmbedder(Embedder.BUNDLED))
                        .vault()) {
            List<String> users = byUser.keySet().stream().limit(conversations).toList();
            for (String user : users) {
                List<Memory> turns = store(vault, byUser.getOrDefault(user, List.of()));
                List<Conversations.Question> asked = questions.stream()
                        .filter(question -> question.user().equals(user))
                        .toList();
                if (!user.equals(users.get(0))) {
                    policies.forEach(name -> measure(vault, Texts.constant(Policy.class, name), turns, asked));
                }
                if (!user.equals(users.get(users.size() - 1))) {
                    giveFeedback(vault, turns, asked);
                }
            }
        }
        recall.forEach((policy, scores) -> System.out.printf(
                Locale.ROOT,
                "%-8s recall@10 %.3f on %d questions%n",
                Texts.word(policy),
                scores.getAverage(),
                scores.getCount()));
        return average(Policy.LEARNED) > average(Policy.NEWEST) ? 0 : 1;
    }

    private void measure(Vault vault, Policy policy, List<Memory> turns, List<Conversations.Question> questions) {
        Scope scope = turns.get(0).scope();
        List<String> ids = turns.stream().map(Memory::id).toList();
        vault.lifecycle().setPolicy(KeepPolicy.FIXED.withLearned(policy == Policy.LEARNED));
        if (policy == Policy.NEWEST) {
            vault.lifecycle().archive(ids.subList(0, (int) (ids.size() * (1 - SHARE))));
        } else if (policy != Policy.ALL) {
            vault.lifecycle().trim(scope, SHARE);
        }
        for (Conversations.Question question : questions) {
            // Recall may fall back on the archive. Such hits are not counted, or no policy would lose anything.
            long found = vault.recall().search(scope, Query.of(question.query()).withKind(Kinds.TURN)).stream()
                    .map(Hit::memory)
                    .filter(turn -> turn.status() == Status.ACTIVE
                            && question.evidence().contains(String.valueOf(turn.sourceId())))
                    .count();
            recall.computeIfAbsent(policy, any -> new DoubleSummaryStatistics())
                    .accept(found / (double) question.evidence().size());
        }
        reactivate(vault, ids);
    }

    /** Paging in would warm the turns, and so let one policy's choice sway the next one's. */
    private static void reactivate(Vault vault, List<String> ids) {
        Services engine = Internals.of(vault);
        engine.db()
                .run(sql -> ids.forEach(id -> engine.states()
                        .change(
                                sql,
                                engine.rows().require(sql, id).row(),
                                state -> state.withLifecycle(Status.ACTIVE))));
    }

    /** The host asks each question, and says that those of the ten hits helped which are evidence. */
    private static void giveFeedback(Vault vault, List<Memory> turns, List<Conversations.Question> questions) {
        Scope scope = turns.get(0).scope();
        List<String> helpful = questions.stream()
                .flatMap(question ->
                        vault.recall().search(scope, Query.of(question.query()).withKind(Kinds.TURN)).stream()
                                .map(Hit::memory)
                                .filter(turn -> question.evidence().contains(String.valueOf(turn.sourceId()))))
                .map(Memory::id)
                .toList();
        vault.lifecycle().feedback(helpful, true);
    }

    private static List<Memory> store(Vault vault, List<Conversations.Turn> turns) {
        Services engine = Internals.of(vault);
        return engine
                .paths()
                .writes()
                .writeAll(
                        engine.sources().register(SourceRegistry.EMBEDDED, "benchmark"),
                        turns.stream().map(Conversations.Turn::draft).toList(),
                        WriteHook.NONE)
                .stream()
                .flatMap(result -> result.written().stream())
                .toList();
    }

    private double average(Policy policy) {
        return recall.getOrDefault(policy, new DoubleSummaryStatistics()).getAverage();
    }
}
