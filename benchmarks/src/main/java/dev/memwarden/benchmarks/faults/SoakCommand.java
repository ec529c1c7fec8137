package dev.memwarden.benchmarks.faults;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "soak",
        description =
                "Runs processes that write, read and checkpoint one vault, then ends them with SIGTERM and SIGINT.")
final class SoakCommand implements Callable<Integer> {
    private static final int SAMPLES = 20;
    private static final double MEGABYTE = 1024 * 1024;
    /** From half time to the end. The recall index grows with the vault, so it cannot be nothing. */
    private static final double MOST_GROWTH_MEGABYTES = 24;

    @Option(names = "--seconds", description = "Default: 10.")
    private int seconds = 10;

    @Option(names = "--processes", description = "Default: 4.")
    private int processes = 4;

    @Option(names = "--seed", description = "Default: 1.")
    private long seed = 1;

    private final List<Child> workers = new ArrayList<>();

    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Rig rig = new Rig()) {
            Path folder = rig.folder.resolve("vault");
            Rig.open(folder, Rig.options()).close();
            try {
                for (int worker = 0; worker < processes; worker++) {
                    workers.add(new Child(
                            rig.java(SoakWorker.class, folder, "s" + seed + "w" + worker, 1000L * seconds / SAMPLES)));
                }
                run(folder);
            } finally {
                workers.forEach(Child::close);
            }
        }
        return 0;
    }

    private void run(Path folder) throws IOException, InterruptedException {
        for (Child worker : workers) {
            worker.await("ack ");
        }
        try (Vault vault = Rig.open(folder, Rig.options())) {
            // Both must work under the workers' feet. The backup verifies itself.
            vault.backups().write(folder.resolveSibling("backup"), Progress.NONE);
            vault.keys().rotate();
        }
        File wal = folder.resolve("vault.db-wal").toFile();
        long largestWal = 0;
        for (long end = System.nanoTime() + TimeUnit.SECONDS.toNanos(seconds); System.nanoTime() < end; ) {
            TimeUnit.MILLISECONDS.sleep(50);
            largestWal = Math.max(largestWal, wal.length());
        }
        List<String> said = new ArrayList<>();
        for (Child worker : workers) {
            List<String> lines = worker.stop(workers.indexOf(worker) % 2 == 0 ? Child.Signal.TERM : Child.Signal.INT);
            checkMemory(after("memory ", lines));
            said.addAll(lines);
        }
        Rig.require(after("error ", said).isEmpty(), "Errors reached a caller: " + Set.copyOf(after("error ", said)));
        Rig.require(!wal.exists(), "The last signal did not close the vault cleanly");
        Rig.require(largestWal <= Rig.options().journalSizeLimit(), "The WAL outgrew its limit");
        List<String> acknowledged = after("ack ", said);
        try (Vault vault = Rig.open(folder, Rig.options())) {
            Rig.require(Rig.present(vault).containsAll(acknowledged), "Acknowledged writes were lost");
            Rig.requireSound(vault);
        }
        System.out.printf(
                "%d processes, %d s: %d writes and as many recalls, %d checkpoints, largest WAL %.1f MB;"
                        + " none lost, no error, closed cleanly, verify passed%n",
                processes,
                seconds,
                acknowledged.size(),
                after("checkpoint", said).size(),
                largestWal / MEGABYTE);
    }

    private static void checkMemory(List<String> samples) {
        Rig.require(!samples.isEmpty(), "The run was too short to measure memory");
        double[] half = megabytes(samples.get(samples.size() / 2));
        double[] end = megabytes(samples.get(samples.size() - 1));
        System.out.printf(
                "half time to end: live heap %.1f to %.1f MB, resident %.0f to %.0f MB%n",
                half[0], end[0], half[1], end[1]);
        Rig.require(
                end[0] - half[0] < MOST_GROWTH_MEGABYTES && end[1] - half[1] < 2 * MOST_GROWTH_MEGABYTES,
                "Memory is not flat");
    }

    private static double[] megabytes(String sample) {
        return Stream.of(sample.split(" ", -1))
                .mapToDouble(bytes -> Long.parseLong(bytes) / MEGABYTE)
                .toArray();
    }

    private static List<String> after(String start, List<String> lines) {
        return lines.stream()
                .filter(line -> line.startsWith(start))
                .map(line -> line.substring(start.length()))
                .toList();
    }
}
