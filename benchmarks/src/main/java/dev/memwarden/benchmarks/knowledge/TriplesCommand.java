package dev.memwarden.benchmarks.knowledge;

import dev.memwarden.engine.knowledge.Claim;
import dev.memwarden.engine.knowledge.RuleExtractor;
import dev.memwarden.engine.text.BundledText;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Precision and yield of the rule-based extractor, on a sample whose verdicts are stored by hash. */
@Command(name = "triples", description = "Measures the precision and yield of the rule-based extractor.")
public final class TriplesCommand implements Callable<Integer> {
    private static final int SAMPLE_SIZE = 200;
    private static final int HASH_BYTES = 6;

    @Parameters(description = "The folder that holds turns.jsonl.")
    private Path data = Path.of("");

    @Option(names = "--tuned-on", split = ",", description = "Conversations that only fill up the sample.")
    private List<String> tunedOn = List.of("c26", "c30");

    @Option(names = "--show", description = "Prints each sampled triple with its turn, for labelling.")
    private boolean show;

    @Option(names = "--at-least", description = "Exits with 1 if precision is lower.")
    private double target;

    private record Found(String hash, Conversations.Turn turn, String triple) {}

    @Override
    public Integer call() throws IOException {
        List<Conversations.Turn> turns = Conversations.turns(data);
        List<Found> found =
                turns.stream().flatMap(turn -> triples(turn).stream()).toList();
        List<Found> sample = found.stream()
                .sorted(Comparator.comparing(this::wasTunedOn).thenComparing(Found::hash))
                .limit(SAMPLE_SIZE)
                .toList();
        if (show) {
            sample.forEach(triple -> System.out.printf(
                    "%s\t%s\t%s\t%s%n",
                    triple.hash(),
                    triple.turn().id(),
                    triple.triple(),
                    triple.turn().text().replace('\n', ' ')));
        }
        System.out.printf(
                Locale.ROOT,
                "Yield: %d triples from %d of %d turns%n",
                found.size(),
                found.stream().map(Found::turn).distinct().count(),
                turns.size());
        double whole = precision("the sample", sample);
        double heldOut = precision(
                "its part from the other conversations",
                sample.stream().filter(triple -> !wasTunedOn(triple)).toList());
        return Math.min(whole, heldOut) >= target ? 0 : 1;
    }

    private boolean wasTunedOn(Found triple) {
        return tunedOn.contains(triple.turn().user());
    }

    private static double precision(String name, List<Found> sample) throws IOException {
        Map<String, Boolean> verdicts = verdicts();
        long right = sample.stream()
                .filter(triple -> verdicts.getOrDefault(triple.hash(), false))
                .count();
        long unlabelled = sample.stream()
                .filter(triple -> !verdicts.containsKey(triple.hash()))
                .count();
        double precision = right / (double) Math.max(1, sample.size());
        System.out.printf(
                Locale.ROOT,
                "Precision on %s: %.3f (%d of %d, model-labelled; %d unlabelled count as wrong)%n",
                name,
                precision,
                right,
                sample.size(),
                unlabelled);
        return precision;
    }

    private static List<Found> triples(Conversations.Turn turn) {
        List<Found> found = new ArrayList<>();
        for (Claim claim : new RuleExtractor().extract(turn.text(), turn.saidAt())) {
            if (claim.stance() != Claim.Stance.DENIED) {
                String triple = String.join(" | ", claim.subject(), claim.relation(), claim.object())
                        + (claim.stance() == Claim.Stance.ENDED ? " (ended)" : "")
                        + (claim.when() == null ? "" : " (" + claim.when().inWords() + ")");
                found.add(new Found(hash(turn.id() + " " + triple), turn, triple));
            }
        }
        return found;
    }

    private static Map<String, Boolean> verdicts() {
        Map<String, Boolean> verdicts = new HashMap<>();
        BundledText.read(TriplesCommand.class, "triple-verdicts.tsv")
                .lines()
                .filter(line -> !line.startsWith("#"))
                .map(line -> line.split("\t", 0))
                .forEach(fields -> verdicts.put(fields[0], fields[2].equals("right")));
        return verdicts;
    }

    private static String hash(String text) {
        try {
            byte[] digest = MessageDigest.getInstance("SHA-256").digest(text.getBytes(StandardCharsets.UTF_8));
            return HexFormat.of().formatHex(digest, 0, HASH_BYTES);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
