package dev.memwarden.benchmarks.privacy;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.ingest.WriteHook;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.store.Ids;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import tools.jackson.databind.JsonNode;

/** Times a verified erasure against a bare VACUUM of the same file, and fails if it takes over four times as long. */
@Command(name = "erasure", description = "A verified erasure, against a bare VACUUM of the same vault.")
public final class ErasureCommand implements Callable<Integer> {
    private static final double TARGET = 4;
    private static final int ROUNDS = 3;
    private static final int OWN_TURNS = 100;
    private static final int SHARING = 5;

    @Option(names = "--memories", description = "Default: ${DEFAULT-VALUE}")
    private int memories = 100_000;

    @Option(
            names = "--turns",
            description = "Real turns, which are repeated under other users. Default: ${DEFAULT-VALUE}")
    private Path turns = Path.of(System.getProperty("memwarden.root", "."), "../shared/recall/turns.jsonl");

    @Option(names = "--vault", required = true, description = "A folder for the vault, which later runs use again.")
    private Path folder = Path.of("");

    @Override
    public Integer call() throws IOException {
        try (Vault vault = open()) {
            fill(vault);
            List<Double> ratios = new ArrayList<>();
            for (int round = 0; round < ROUNDS; round++) {
                ratios.add(round(vault, 1));
            }
            round(vault, SHARING);
            double median = ratios.stream().sorted().toList().get(ROUNDS / 2);
            System.out.printf(
                    Locale.ROOT, "One subject, median: %.1f times a VACUUM (target: at most %.0f)%n", median, TARGET);
            return median <= TARGET ? 0 : 1;
        }
    }

    private double round(Vault vault, int people) {
        List<Subject> subjects =
                Stream.generate(() -> plant(vault)).limit(people).toList();
        long start = System.nanoTime();
        vault.engine().db().maintain(sql -> {
            sql.script("VACUUM");
            return sql.number("PRAGMA wal_checkpoint(TRUNCATE)");
        });
        long vacuumed = System.nanoTime();
        List<Order> orders = subjects.stream()
                .map(subject -> Order.of(vault.privacy().find(subject, Progress.NONE)))
                .toList();
        long found = System.nanoTime();
        if (!vault.privacy().erasures().eraseAll(orders, Progress.NONE).stream().allMatch(ErasureResult::verified)) {
            throw new IllegalStateException("An erasure was not verified");
        }
        long erased = System.nanoTime();
        double ratio = (double) (erased - vacuumed) / (vacuumed - start);
        System.out.printf(
                Locale.ROOT,
                "%d erased: VACUUM %.1f s, search %.1f s, erase and verify %.1f s, together %.1f times%n",
                people,
                (vacuumed - start) / 1e9,
                (found - vacuumed) / 1e9,
                (erased - found) / 1e9,
                ratio);
        return ratio;
    }

    /** A new person each time, since those of earlier runs are suppressed. */
    private static Subject plant(Vault vault) {
        String id = Ids.random();
        String name = "Ottoline Quill"
                + id.substring(0, 8)
                        .chars()
                        .mapToObj(digit -> Character.toString('g' + Character.digit(digit, 16)))
                        .collect(Collectors.joining());
        write(
                vault,
                IntStream.rangeClosed(0, OWN_TURNS)
                        .mapToObj(turn -> Draft.turn("user", "A note for " + name)
                                .withSourceId("p" + turn)
                                .withScope(Scope.ofUser(turn == 0 ? "colleague" : "user-" + id))));
        return new Subject(
                List.of(name), List.of(id + "@example.org"), List.of("+447700900123"), List.of("user-" + id));
    }

    private void fill(Vault vault) throws IOException {
        List<JsonNode> real =
                Files.readAllLines(turns).stream().map(Json.mapper()::readTree).toList();
        write(
                vault,
                IntStream.range((int) vault.memories().count(MemoryFilter.ALL), memories)
                        .mapToObj(number -> {
                            JsonNode turn = real.get(number % real.size());
                            Scope scope = Scope.ofUser(turn.path("user_id").asString() + "-" + number / real.size());
                            return Draft.turn(
                                            number % 2 == 0 ? "user" : "assistant",
                                            turn.path("content").asString())
                                    .withSourceId("t" + number)
                                    .withScope(scope.withSession(
                                            turn.path("session_id").asString()));
                        }));
    }

    private static void write(Vault vault, Stream<Draft> drafts) {
        String source = vault.engine().sources().register(SourceRegistry.EMBEDDED, "benchmark");
        vault.engine().writes().writeAll(source, drafts.iterator(), WriteHook.NONE, (draft, result) -> {});
    }

    /** Detectors play no part in an erasure, and would only slow the filling. */
    private Vault open() {
        VaultOptions options = VaultOptions.defaults()
                .withBackground(false)
                .withDetectors(List.of())
                .withEmbeddingCacheSize(10_000)
                .withMaxBatchSize(500);
        try (Credential passphrase = Credential.passphrase("a benchmark's vault".toCharArray())) {
            return Vault.exists(folder)
                    ? Vault.open(folder, passphrase, options)
                    : Vault.create(folder, passphrase, options).vault();
        }
    }
}
