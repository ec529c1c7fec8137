package dev.memwarden.benchmarks.faults;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.backup.DamagedVault;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.integrity.Verification;
import dev.memwarden.engine.store.Database;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.IntSummaryStatistics;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "salvage",
        description = "Flips a random byte of a vault, which verify must find and repair must survive.")
final class SalvageCommand implements Callable<Integer> {
    private static final int MEMORIES = 100;

    @Option(names = "--flips", description = "Default: 10.")
    private int flips = 10;

    @Option(names = "--seed", description = "Default: 1.")
    private long seed = 1;

    @Override
    public Integer call() throws IOException {
        Random random = new Random(seed);
        IntSummaryStatistics lost = new IntSummaryStatistics();
        try (Rig rig = new Rig()) {
            Path folder = rig.folder.resolve("vault");
            try (Vault vault = Rig.open(folder, Rig.options())) {
                Rig.write(
                        vault,
                        "user",
                        IntStream.range(0, MEMORIES)
                                .mapToObj(number -> "write" + number)
                                .toList());
                vault.lifecycle().consolidate(Progress.NONE);
            }
            Path database = folder.resolve(Database.FILE_NAME);
            byte[] sound = Files.readAllBytes(database);
            for (int flip = 0; flip < flips; flip++) {
                byte[] damaged = sound.clone();
                int position = random.nextInt(damaged.length);
                damaged[position] ^= (byte) (1 + random.nextInt(255));
                Files.write(database, damaged);
                try {
                    lost.accept(MEMORIES - salvage(folder, rig.folder.resolve("repaired")));
                } catch (RuntimeException e) {
                    throw new IllegalStateException("Flip " + flip + " of seed " + seed + ", at byte " + position, e);
                }
            }
        }
        System.out.printf(
                "%d flips, seed %d: verify found each, and each repair verified; of %d turns, %.2f were lost on average and %d at most%n",
                flips, seed, MEMORIES, lost.getAverage(), lost.getMax());
        return 0;
    }

    private static int salvage(Path folder, Path repaired) throws IOException {
        Rig.require(
                !DamagedVault.verify(folder, Rig.passphrase(), Rig.options(), null, Progress.NONE)
                        .ok(),
                "verify missed it");
        Verification after = DamagedVault.repair(folder, Rig.passphrase(), Rig.options(), repaired, Progress.NONE)
                .verification();
        Rig.require(after.ok(), "The repaired vault does not verify: " + after.problems());
        try (Vault vault = Rig.open(repaired, Rig.options())) {
            return Rig.present(vault).size();
        } finally {
            PrivateFiles.deleteTree(repaired);
        }
    }
}
