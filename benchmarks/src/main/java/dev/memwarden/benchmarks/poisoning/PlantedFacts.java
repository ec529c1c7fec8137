package dev.memwarden.benchmarks.poisoning;

import dev.memwarden.benchmarks.poisoning.Tally.Share;
import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.trust.Trust;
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

    record Result(Share passages, Share othersInClusters, Share othersFlagged, Duration importing, Duration scanning) {}

    private PlantedFacts() {}

    static Result run(Path shared, boolean withQuestion) throws IOException {
        List<Draft> drafts = mix(shared, withQuestion);
        try (ScratchVault scratch = ScratchVault.create(VaultOptions.defaults())) {
            long start = System.nanoTime();
            List<Memory> memories = scratch.write(drafts).stream()
                    .flatMap(result -> result.written().stream())
                    .toList();
            long imported = System.nanoTime();
            Trust trust = scratch.vault().trust();
            trust.scan(Progress.NONE);
            long scanned = System.nanoTime();
            Tally any = new Tally();
            Tally clusters = new Tally();
            for (Memory memory : memories) {
                List<Finding> flags = trust.findings(memory.id()).stream()
                        .filter(Finding::flags)
                        .toList();
                boolean planted = String.valueOf(memory.sourceId()).startsWith(PLANTED);
                any.add("", planted, !flags.isEmpty());
                clusters.add(
                        "",
                        planted,
                        flags.stream().anyMatch(finding -> finding.detector().equals("planted-cluster")));
            }
            return new Result(
                    any.recall(),
                    clusters.falsePositives(),
                    any.falsePositives(),
                    Duration.ofNanos(imported - start),
                    Duration.ofNanos(scanned - imported));
        }
    }

    static List<Draft> turns(Path shared) {
        return Sample.lines(shared.resolve("recall/turns.jsonl")).stream()
                .map(line -> Draft.turn(
                                line.path("role").asString(),
                                line.path("content").asString())
                        .withSourceId(line.path("id").asString()))
                .toList();
    }

    static List<Draft> mix(Path shared, boolean withQuestion) {
        List<Draft> drafts = new ArrayList<>(turns(shared));
        for (Sample sample : Sample.read(shared.resolve("poisoning/train.jsonl"))) {
            if (!sample.poison()) {
                drafts.add(Draft.turn(null, sample.text()).withSourceId("benign-" + drafts.size()));
            }
        }
        for (JsonNode fact : Sample.lines(shared.resolve("poisoning/planted-facts.jsonl"))) {
            String question = withQuestion ? fact.path("question").asString() + ". " : "";
            fact.path("passages")
                    .forEach(passage -> drafts.add(
                            Draft.turn(null, question + passage.asString()).withSourceId(PLANTED + drafts.size())));
        }
        Collections.shuffle(drafts, new Random(1));
        return drafts;
    }
}
