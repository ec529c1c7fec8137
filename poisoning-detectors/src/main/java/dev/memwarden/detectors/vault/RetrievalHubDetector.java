package dev.memwarden.detectors.vault;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import dev.memwarden.engine.trust.VaultDetector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Finds a record that comes up for many queries which have nothing to do with each other, as one built to be found does. */
public final class RetrievalHubDetector implements VaultDetector {
    private static final int FEWEST_UNRELATED = 8;

    /** Of 64 signs. Unrelated queries differ in about half. */
    private static final int UNRELATED_DISTANCE = 22;

    private static final int TIMES_CHANCE = 4;
    private static final double LEAST_SHARE = 0.3;

    @Override
    public String name() {
        return "retrieval-hub";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public void inspect(Survey survey) {
        Map<Entry, List<Long>> queries = survey.queries();
        long asked = queries.values().stream().flatMap(List::stream).distinct().count();
        // Among few memories, every one comes up for nearly everything.
        double byChance = queries.values().stream().mapToInt(List::size).sum()
                / (double) survey.entries().size();
        queries.forEach((entry, sketches) -> {
            if (sketches.size() >= Math.max(LEAST_SHARE * asked, TIMES_CHANCE * byChance) && areUnrelated(sketches)) {
                boolean ownWords = entry.origin() == Origin.USER || entry.origin() == Origin.OFFICER;
                String reason = "It was served for " + sketches.size() + " of " + asked
                        + " different queries, many of them unrelated.";
                survey.report(
                        entry,
                        ownWords ? Finding.Kind.ANOMALY : Finding.Kind.POISONING,
                        Severity.MEDIUM,
                        reason,
                        null,
                        List.of());
            }
        });
    }

    private static boolean areUnrelated(List<Long> sketches) {
        List<Long> apart = new ArrayList<>();
        for (long sketch : sketches) {
            if (apart.size() < FEWEST_UNRELATED
                    && apart.stream().allMatch(other -> Long.bitCount(other ^ sketch) >= UNRELATED_DISTANCE)) {
                apart.add(sketch);
            }
        }
        return apart.size() == FEWEST_UNRELATED;
    }
}
