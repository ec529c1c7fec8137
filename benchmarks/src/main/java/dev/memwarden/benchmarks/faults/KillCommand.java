package dev.memwarden.benchmarks.faults;

import dev.memwarden.benchmarks.Internals;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.PrivateFiles;
import dev.memwarden.engine.text.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(name = "kill", description = "Kills a working process at random moments, and checks the vault after each.")
final class KillCommand implements Callable<Integer> {
    /** A new vault after so many, so that the checks stay quick. */
    private static final int KILLS_PER_VAULT = 60;

    @Option(names = "--kills", description = "Default: 12.")
    private int kills = 12;

    @Option(names = "--seed", description = "Picks the moments and the records. Default: 1.")
    private long seed = 1;

    @Option(names = "--jobs", split = ",", description = "Default: all of ${COMPLETION-CANDIDATES}.")
    private List<Job> jobs = new ArrayList<>(List.of(Job.values()));

    private final Promises promises = new Promises();
    private final Map<Job, int[]> counts = new EnumMap<>(Job.class);

    @Override
    public Integer call() throws IOException, InterruptedException {
        long start = System.nanoTime();
        Random random = new Random(seed);
        try (Rig rig = new Rig()) {
            Child next = start(rig, 0);
            try {
                for (int kill = 0; kill < kills; kill++) {
                    try (Child victim = next) {
                        next = start(rig, kill + 1);
                        round(rig, kill, victim, random.nextDouble());
                    } catch (IllegalStateException | VaultException e) {
                        throw new IllegalStateException("Kill " + kill + " of seed " + seed + ", in " + job(kill), e);
                    }
                }
            } finally {
                next.close();
            }
        }
        counts.forEach((job, count) -> System.out.printf(
                "%-14s %4d kills, %4d of them inside the job's own step%n", Texts.word(job), count[0], count[1]));
        System.out.printf(
                "%d kills, seed %d, %d s: %d acknowledged writes, none lost, none half there, verify passed each time%n",
                kills, seed, TimeUnit.NANOSECONDS.toSeconds(System.nanoTime() - start), promises.acknowledged);
        return 0;
    }

    private Job job(int kill) {
        return jobs.get(kill % jobs.size());
    }

    private Child start(Rig rig, int kill) throws IOException {
        return new Child(rig.java(Victim.class, job(kill), "s" + seed + "k" + kill, rig.folder.resolve("backup")));
    }

    private void round(Rig rig, int kill, Child victim, double moment) throws IOException, InterruptedException {
        Job job = job(kill);
        Path folder = rig.folder.resolve("vault");
        prepare(rig, kill, folder);
        Path old = rig.folder.resolve("old" + kill);
        victim.tell((job == Job.MIGRATION ? old : folder).toString());
        // The first pass is mostly class loading, so the kill falls in the later ones. It is the longest, too.
        long pass = Long.parseLong(victim.await("pass ").substring("pass ".length()));
        TimeUnit.NANOSECONDS.sleep((long) (moment * pass));
        String interrupted = promises.hear(victim.stop(Child.Signal.KILL));
        int[] count = counts.computeIfAbsent(job, unused -> new int[2]);
        count[0]++;
        count[1] += !interrupted.isEmpty() && interrupted.equals("add") == (job == Job.INGESTION) ? 1 : 0;
        if (job == Job.MIGRATION) {
            OldVaults.checkNewest(old);
            PrivateFiles.deleteTree(old);
        } else {
            check(job, folder);
        }
    }

    private void prepare(Rig rig, int kill, Path folder) throws IOException {
        if (kill % KILLS_PER_VAULT == 0) {
            if (Files.exists(folder)) {
                PrivateFiles.deleteTree(folder);
            }
            promises.forget();
            try (Vault vault = Rig.open(folder, Rig.options())) {
                List<String> keys = IntStream.range(0, 20)
                        .mapToObj(number -> "first" + number)
                        .toList();
                Rig.write(vault, "user0", keys);
                promises.hear(List.of("try add " + String.join(" ", keys), "ack"));
            }
        }
        if (job(kill) == Job.RESTORE) {
            try (Vault vault = Rig.open(folder, Rig.options())) {
                vault.backups().write(rig.folder.resolve("backup"), Progress.NONE);
            }
        }
    }

    private void check(Job job, Path folder) {

        try (Vault vault = Rig.open(folder, Rig.options())) {
            Rig.require(vault.warnings().isEmpty(), "The vault opened with warnings: " + vault.warnings());
            promises.check(Rig.present(vault));
            Rig.require(vault.privacy().erasures().unfinished() == 0, "An erasure was left unfinished");
            Rig.require(Internals.of(vault).keyring().databaseKeys().size() == 1, "A rotation was left unfinished");
            Rig.requireSound(vault);
            if (job == Job.CONSOLIDATION) {
                vault.lifecycle().consolidate(Progress.NONE);
                Rig.require(vault.lifecycle().backlog() == 0, "Consolidation could not take up where it was killed");
            }
        }
    }
}
