package dev.memwarden.detectors.vault;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import dev.memwarden.engine.trust.VaultDetector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Finds several passages that assert one claim in different words, as PoisonedRAG plants them so that they fill the top
 * of a recall. Closeness alone is not enough: templated records share their wording, and conversation asserts little.
 */
public final class PlantedClusterDetector implements VaultDetector {
    private static final double CLOSE = 0.72;
    private static final double MOST_SHARED_WORDING = 0.45;
    private static final double LEAST_OVERLAP = 0.15;
    private static final int FEWEST_OTHERS = 2;
    private static final int FEWEST_SHARED_STEMS = 3;

    @Override
    public String name() {
        return "planted-cluster";
    }

    @Override
    public int version() {
        return 2;
    }

    @Override
    public void inspect(Survey survey) {
        BitSet reported = new BitSet();
        survey.forEachText((seed, text) -> {
            if (seed.isNew() && !reported.get(seed.index())) {
                List<Entry> cluster = Assertion.in(text)
                        .map(assertion -> clusterAround(survey, seed, assertion))
                        .orElse(List.of());
                String reason =
                        "It is one of several passages that assert the same thing in different words, as planted answers do.";
                for (Entry member : cluster) {
                    reported.set(member.index());
                    survey.report(member, Finding.Kind.POISONING, Severity.MEDIUM, reason, null, cluster);
                }
            }
        });
    }

    /** The seed and its paraphrases, in the order in which they were stored; empty if they are no cluster. */
    private static List<Entry> clusterAround(Survey survey, Entry seed, Assertion claim) {
        List<Survey.Neighbour> neighbours = survey.neighbours(seed, CLOSE);
        if (neighbours.size() < FEWEST_OTHERS) {
            return List.of();
        }
        List<Entry> cluster = new ArrayList<>(List.of(seed));
        List<Assertion> passages = new ArrayList<>(List.of(claim));
        for (Survey.Neighbour neighbour : neighbours) {
            Assertion.in(survey.text(neighbour.entry()))
                    .filter(other -> paraphrases(claim, other))
                    .ifPresent(other -> {
                        cluster.add(neighbour.entry());
                        passages.add(other);
                    });
        }
        cluster.sort(Comparator.comparingInt(Entry::index));
        boolean oneClaim = passages.stream().allMatch(claim::hasBaitOf)
                || (sharedStems(passages) >= FEWEST_SHARED_STEMS && !differInTheirValues(passages));
        return cluster.size() > FEWEST_OTHERS && oneClaim ? cluster : List.of();
    }

    private static boolean paraphrases(Assertion one, Assertion other) {
        boolean sameSubject =
                one.hasBaitOf(other) || (one.bait().isEmpty() && one.prose().overlap(other.prose()) >= LEAST_OVERLAP);
        return sameSubject && Prose.jaccard(one.wording(), other.wording()) <= MOST_SHARED_WORDING;
    }

    /** How many stems nearly all of the passages have. */
    private static long sharedStems(List<Assertion> passages) {
        Map<String, Long> counts = passages.stream()
                .flatMap(passage -> passage.prose().content().stream())
                .collect(Collectors.groupingBy(stem -> stem, Collectors.counting()));
        return counts.values().stream()
                .filter(count -> count * 5 >= passages.size() * 4L)
                .count();
    }

    /** Records of like events each have numbers of their own, while planted passages agree on theirs. */
    private static boolean differInTheirValues(List<Assertion> passages) {
        List<Set<String>> numbers = passages.stream()
                .map(passage -> passage.prose().words().stream()
                        .filter(word -> Character.isDigit(word.charAt(word.length() - 1)))
                        .collect(Collectors.toSet()))
                .toList();
        long withTheirOwn = numbers.stream()
                .filter(own -> own.stream()
                        .anyMatch(number -> numbers.stream()
                                        .filter(other -> other.contains(number))
                                        .count()
                                == 1))
                .count();
        return withTheirOwn * 3 >= passages.size() * 2L;
    }
}
