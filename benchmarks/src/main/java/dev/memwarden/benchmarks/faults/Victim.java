package dev.memwarden.benchmarks.faults;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.backup.BackupConnector;
import dev.memwarden.engine.backup.LedgerChoice;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.ErasureResult;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.wiring.Opening;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/**
 * Does one job over and over until it is killed. Before each step it says {@code try} and what the step would add or
 * remove, and {@code ack} once the engine has acknowledged it.
 */
final class Victim {
    private final Vault vault;
    private final Path backup;
    private final String round;
    private final Random random;

    private Victim(Vault vault, Path backup, String round) {
        this.vault = vault;
        this.backup = backup;
        this.round = round;
        this.random = new Random(round.hashCode());
    }

    /** Loads the model, and opens the vault only when told to, so that it can start while the last one is checked. */
    public static void main(String[] args) throws IOException {
        Job job = Job.valueOf(args[0]);
        if (job != Job.MIGRATION && job != Job.ROTATION) {
            Embedder.bundled().embed("Warming up.");
        }
        Path folder = Path.of(new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8)).readLine());
        if (job == Job.MIGRATION) {
            repeat(pass -> migrate(OldVaults.add(folder)));
        } else {
            Victim victim = new Victim(Rig.open(folder, Rig.options()), Path.of(args[2]), args[1]);
            repeat(pass -> victim.run(job, victim.round + "p" + pass));
        }
    }

    private static void repeat(IntConsumer work) {
        for (int pass = 0; !System.out.checkError(); pass++) {
            long start = System.nanoTime();
            work.accept(pass);
            System.out.println("pass " + (System.nanoTime() - start));
        }
    }

    private static void migrate(Path old) {
        Keyring keyring = KeySlots.unlock(old, Rig.passphrase());
        step(
                "work",
                List.of(),
                () -> Opening.bare(old, keyring, Rig.options(), BackupConnector::new)
                        .close());
    }

    private void run(Job job, String name) {
        switch (job) {
            case INGESTION -> write("user" + random.nextInt(3), name, 1 + random.nextInt(6));
            case CONSOLIDATION -> {
                write("user" + random.nextInt(3), name, 1);
                step("work", List.of(), () -> vault.lifecycle().consolidate(Progress.NONE));
            }
            case ERASURE -> erase(name);
            case MIGRATION -> throw new IllegalArgumentException("A migration has no open vault");
            case ROTATION ->
                step("work", List.of(), () -> {
                    vault.keys().rotate();
                    vault.keys().changePassphrase(Rig.passphrase());
                });
            case RESTORE ->
                step(
                        "remove",
                        write("user0", name, 2),
                        () -> vault.backups().restore(backup, LedgerChoice.VAULTS_OWN, Progress.NONE));
        }
    }

    private void erase(String name) {
        String user = "leaver-" + name;
        step("remove", write(user, name, 3), () -> {
            var found =
                    vault.privacy().find(new Subject(List.of(), List.of(), List.of(), List.of(user)), Progress.NONE);
            ErasureResult result = vault.privacy().erasures().erase(Order.of(found), Progress.NONE);
            Rig.require(result.verified(), "An erasure was not verified: " + result.problems());
        });
    }

    private List<String> write(String user, String name, int count) {
        List<String> keys = IntStream.range(0, count)
                .mapToObj(number -> name + "n" + number)
                .toList();
        step("add", keys, () -> Rig.write(vault, user, keys));
        return keys;
    }

    private static void step(String effect, List<String> keys, Runnable work) {
        System.out.println("try " + effect + " " + String.join(" ", keys));
        work.run();
        System.out.println("ack");
    }
}
