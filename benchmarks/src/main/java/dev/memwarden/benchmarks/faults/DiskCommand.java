package dev.memwarden.benchmarks.faults;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.metrics.WriteOutcome;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import picocli.CommandLine.Command;

@Command(name = "disk", description = "Fills a real file system, then makes it read-only. Needs Linux and unshare.")
final class DiskCommand implements Callable<Integer> {
    private final Set<String> acknowledged = new HashSet<>();
    private int failed;

    /** Runs again in a mount namespace of its own, where it may mount a small disk that nobody else sees. */
    @Override
    public Integer call() throws IOException, InterruptedException {
        try (Rig rig = new Rig()) {
            List<String> command = new ArrayList<>(List.of("unshare", "--map-root-user", "--mount"));
            command.addAll(rig.java(DiskCommand.class, Files.createDirectory(rig.folder.resolve("disk"))));
            return new ProcessBuilder(command).inheritIO().start().waitFor();
        }
    }

    public static void main(String[] args) throws IOException, InterruptedException {
        Path disk = Path.of(args[0]);
        mount("-t", "tmpfs", "-o", "size=16m", "tmpfs", disk.toString());
        DiskCommand run = new DiskCommand();
        run.fillWhileOpen(disk);
        run.fillWhileClosed(disk);
        run.makeReadOnly(disk);
        System.out.println(
                "Each fault gave a clear error and reached the dashboard, and no acknowledged write was lost");
    }

    private void fillWhileOpen(Path disk) throws IOException {
        try (Vault vault = Rig.open(disk.resolve("vault"), Rig.options())) {
            write(vault);
            Path ballast = fill(disk);
            report("full disk, write", writeUntilRefused(vault));
            report("full disk, rotation", Rig.failureOf(vault.keys()::rotate));
            report(
                    "full disk, backup",
                    Rig.failureOf(() -> vault.backups().write(disk.resolve("backup"), Progress.NONE)));
            Rig.require(Rig.present(vault).equals(acknowledged), "Reads did not go on");
            Rig.require(!vault.health().probe().pipelineActive(), "A probe passed on a full disk");
            Files.delete(ballast);
            Rig.require(vault.health().probe().pipelineActive(), "No probe passed once there was room");
            requireRecovered(vault);
        }
    }

    /** The failure happens in one process's life, and must show in the next one's. */
    private void fillWhileClosed(Path disk) throws IOException {
        Path ballast = fill(disk);
        report("full disk, at start-up", Rig.failureOf(() -> {
            try (Vault vault = Rig.open(disk.resolve("vault"), Rig.options())) {
                throw writeUntilRefused(vault);
            }
        }));
        Files.delete(ballast);
        reopen(disk);
    }

    private void makeReadOnly(Path disk) throws IOException, InterruptedException {
        long before = reopen(disk);
        mount("-o", "remount,ro,bind", disk.toString());
        report("read-only folder", Rig.failureOf(() -> Rig.open(disk.resolve("vault"), Rig.options())));
        mount("-o", "remount,rw,bind", disk.toString());
        Rig.require(reopen(disk) == before + 1, "The read-only folder did not reach the dashboard");
    }

    /** Returns how many faults the dashboard shows. */
    private long reopen(Path disk) {
        try (Vault vault = Rig.open(disk.resolve("vault"), Rig.options())) {
            requireRecovered(vault);
            return vault.health().dashboard(Duration.ofHours(1)).incidents().stream()
                    .mapToLong(Fault::count)
                    .sum();
        }
    }

    private void requireRecovered(Vault vault) {
        write(vault);
        Rig.require(Rig.present(vault).equals(acknowledged), "The vault does not hold exactly what was acknowledged");
        Rig.requireSound(vault);
        long shown = vault.health().dashboard(Duration.ofHours(1)).total().count(WriteOutcome.FAILED);
        Rig.require(shown == failed, "The dashboard shows " + shown + " failed writes, not " + failed);
    }

    /** The WAL may have room left over from earlier writes. */
    private VaultException writeUntilRefused(Vault vault) {
        failed++;
        return Rig.failureOf(() -> IntStream.range(0, 1000).forEach(attempt -> write(vault)));
    }

    private void write(Vault vault) {
        String key = "write" + acknowledged.size();
        Rig.write(vault, "user", List.of(key));
        acknowledged.add(key);
    }

    private static Path fill(Path disk) {
        Path ballast = disk.resolve("ballast");
        try (OutputStream out = Files.newOutputStream(ballast)) {
            while (Files.getFileStore(disk).getUsableSpace() > 0) {
                out.write(new byte[4096]);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return ballast;
    }

    private static void report(String name, VaultException failure) {
        Rig.require(
                failure.getMessage().matches("(?s).*(full|space|[Rr]ead-only).*"),
                name + " is not clear: " + failure.getMessage());
        System.out.printf("%-24s %s%n", name, failure.getMessage());
    }

    private static void mount(String... arguments) throws IOException, InterruptedException {
        List<String> command =
                Stream.concat(Stream.of("mount"), Stream.of(arguments)).toList();
        Rig.require(new ProcessBuilder(command).inheritIO().start().waitFor() == 0, "Could not mount the test disk");
    }
}
