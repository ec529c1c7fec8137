package dev.memwarden.benchmarks.faults;

import dev.memwarden.benchmarks.faults.FuzzTargets.Target;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "fuzz", description = "Feeds mutated input to every parser, and fails on a crash or a hang.")
final class FuzzCommand implements Callable<Integer> {
    private static final Duration HANG = Duration.ofSeconds(20);

    @Option(names = "--inputs", description = "For each parser. Default: 200.")
    private int inputs = 200;

    @Option(names = "--seed", description = "Default: 1.")
    private long seed = 1;

    @Option(names = "--samples", paramLabel = "DIR", description = "More files for the importers to start from.")
    private List<Path> samples = new ArrayList<>();

    @Option(names = "--only", paramLabel = "WORDS", description = "Only parsers whose name holds this.")
    private String only = "";

    private final Set<String> faults = new HashSet<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private long tried;
    private long slowestNanos;

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Rig rig = new Rig();
                Vault vault = Rig.open(rig.folder.resolve("vault"), Rig.options())) {
            List<Target> targets = new FuzzTargets(rig.folder)
                    .all(vault, samples).stream()
                            .filter(target -> target.name().contains(only))
                            .toList();
            for (Target target : targets) {
                fuzz(target);
            }
            System.out.printf(
                    "%d inputs to %d targets, seed %d: %d crashes or hangs, slowest input %d ms%n",
                    tried, targets.size(), seed, faults.size(), TimeUnit.NANOSECONDS.toMillis(slowestNanos));
        } finally {
            threads.shutdownNow();
        }
        return faults.isEmpty() ? 0 : 1;
    }

    private void fuzz(Target target) throws IOException, InterruptedException {
        Mutator mutator = new Mutator(seed * 31 + target.name().hashCode());
        for (int number = 0; number < inputs; number++) {
            byte[] input = mutator.mutate(target.seeds());
            long start = System.nanoTime();
            Future<Boolean> run = threads.submit(() -> {
                target.parser().parse(input);
                return true;
            });
            tried++;
            try {
                run.get(HANG.toSeconds(), TimeUnit.SECONDS);
            } catch (ExecutionException e) {
                if (!(e.getCause() instanceof VaultException)) {
                    report(target, describe(Objects.requireNonNull(e.getCause())), input);
                }
            } catch (TimeoutException e) {
                report(target, "hangs in " + target.name(), input);
                return;
            }
            slowestNanos = Math.max(slowestNanos, System.nanoTime() - start);
        }
    }

    private void report(Target target, String fault, byte[] input) throws IOException {
        if (faults.add(fault)) {
            Path kept = Files.write(Files.createTempFile("memwarden-fuzz", ".input"), input);
            System.out.println(target.name() + ": " + fault + "\n  the input is in " + kept);
        }
    }

    private static String describe(Throwable crash) {
        return crash.getClass().getSimpleName() + " at "
                + Stream.of(crash.getStackTrace())
                        .filter(frame -> frame.getClassName().startsWith("dev.memwarden"))
                        .findFirst()
                        .map(String::valueOf)
                        .orElse("a library's own frames");
    }
}
