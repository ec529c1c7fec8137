package dev.memwarden.benchmarks.faults;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.engine.Query;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/** Writes, recalls and checkpoints until a signal, and says what was acknowledged, what failed and what memory it holds. */
final class SoakWorker {
    private static final int USERS = 8;

    private SoakWorker() {}

    public static void main(String[] args) throws IOException {
        String name = args[1];
        long sampleNanos = TimeUnit.MILLISECONDS.toNanos(Long.parseLong(args[2]));
        Random random = new Random(name.hashCode());
        Vault vault = Rig.open(Path.of(args[0]), Rig.options().withBackground(true));
        long sampled = System.nanoTime();
        for (int number = 0; !System.out.checkError(); number++) {
            try {
                work(vault, "user" + random.nextInt(USERS), name + "n" + number, random);
            } catch (VaultException e) {
                if (e.reason() == VaultException.Reason.CANCELLED) {
                    return;
                }
                System.out.println("error " + e.getMessage());
            }
            if (System.nanoTime() - sampled > sampleNanos) {
                sampled = System.nanoTime();
                System.out.println("memory " + liveHeap() + " " + resident());
            }
        }
    }

    private static void work(Vault vault, String user, String key, Random random) {
        Rig.write(vault, user, List.of(key));
        System.out.println("ack " + key);
        Rig.require(
                !vault.provider(Scope.ofUser(user))
                        .recall(Query.of("Note " + key))
                        .isEmpty(),
                "A recall found nothing");
        if (random.nextInt(25) == 0) {
            String mode = random.nextBoolean() ? "TRUNCATE" : "PASSIVE";
            Internals.of(vault).db().maintain(sql -> sql.number("PRAGMA wal_checkpoint(" + mode + ")"));
            System.out.println("checkpoint");
        }
    }

    private static long liveHeap() {
        ManagementFactory.getMemoryMXBean().gc();
        return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
    }

    /** 0 where the system does not say. */
    private static long resident() throws IOException {
        Path status = Path.of("/proc/self/status");
        return !Files.exists(status)
                ? 0
                : Files.readAllLines(status).stream()
                        .filter(line -> line.startsWith("VmRSS:"))
                        .mapToLong(line -> 1024 * Long.parseLong(line.replaceAll("\\D", "")))
                        .sum();
    }
}
