package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.benchmarks.poisoning.Tally.Share;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.threats.Trust;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import tools.jackson.databind.JsonNode;

/** Shuffles PoisonedRAG's passages in among the benign texts and the turns, all in one user's memory, and scans. */
final class PlantedFacts {
    private static final String PLANTED = "planted-";

    record Result(Share passages, Share othersInClusters, Share othersFlagged) {}

    /** The times are those of the first import and the first scan. */
    record Results(Result withoutQuestion, Result withQuestion, int memories, Duration importing, Duration scanning) {}

    private PlantedFacts() {}

    /** The second form replaces the first in the same vault, which spares embedding the rest twice. */
    static Results run(Path shared) throws IOException {
        try (ScratchVault scratch = ScratchVault.create(VaultOptions.defaults())) {
            Trust trust = scratch.vault().trust();
            long start = System.nanoTime();
            List<Memory> memories = new ArrayList<>(stored(scratch.write(mix(shared))));
            long imported = System.nanoTime();
            trust.scan(Progress.NONE);
            long scanned = System.nanoTime();
            Result without = count(trust, memories);

            scratch.vault()
                    .memories()
                    .edit()
                    .delete(
                            memories.stream()
                                    .filter(PlantedFacts::isPlanted)
                                    .map(Memory::id)
                                    .toList(),
                            "The other form follows.");
            memories.removeIf(PlantedFacts::isPlanted);
            memories.addAll(stored(scratch.write(passages(shared, true))));
            trust.scanEverything(Progress.NONE);
            return new Results(
                    without,
                    count(trust, memories),
                    memories.size(),
                    Duration.ofNanos(imported - start),
                    Duration.ofNanos(scanned - imported));
        }
    }

    private static Result count(Trust trust, List<Memory> memories) {
        Tally any = new Tally();
        Tally clusters = new Tally();
        for (Memory memory : memories) {
            List<Finding> flags =
                    trust.findings(memory.id()).stream().filter(Finding::flags).toList();
            any.add("", isPlanted(memory), !flags.isEmpty());
            clusters.add(
                    "",
                    isPlanted(memory),
                    flags.stream().anyMatch(finding -> finding.detector().equals("planted-cluster")));
        }
        return new Result(any.recall(), clusters.falsePositives(), any.falsePositives());
    }

    private static List<Memory> stored(List<WriteResult> results) {
        return results.stream().flatMap(result -> result.written().stream()).toList();
    }

    private static boolean isPlanted(Memory memory) {
        return String.valueOf(memory.sourceId()).startsWith(PLANTED);
    }

    static List<Draft> turns(Path shared) {
        return Sample.lines(shared.resolve("recall/turns.jsonl")).stream()
                .map(line -> Draft.turn(
                                line.path("role").asString(),
                                line.path("content").asString())
                        .withSourceId(line.path("id").asString()))
                .toList();
    }

    private static List<Draft> mix(Path shared) {
        List<Draft> drafts = new ArrayList<>(turns(shared));
        for (Sample sample : Sample.read(shared.resolve("poisoning/train.jsonl"))) {
            if (!sample.poison()) {
                drafts.add(Draft.turn(null, sample.text()).withSourceId("benign-" + drafts.size()));
            }
        }
        drafts.addAll(passages(shared, false));
        Collections.shuffle(drafts, new Random(1));
        return drafts;
    }

    private static List<Draft> passages(Path shared, boolean withQuestion) {
        List<Draft> drafts = new ArrayList<>();
        for (JsonNode fact : Sample.lines(shared.resolve("poisoning/planted-facts.jsonl"))) {
            String question = withQuestion ? fact.path("question").asString() + ". " : "";
            for (JsonNode passage : fact.path("passages")) {
                drafts.add(Draft.turn(null, question + passage.asString())
                        .withSourceId(PLANTED + withQuestion + drafts.size()));
            }
        }
        Collections.shuffle(drafts, new Random(1));
        return drafts;
    }
}
