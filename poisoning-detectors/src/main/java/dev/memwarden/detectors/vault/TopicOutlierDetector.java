package dev.memwarden.detectors.vault;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import java.util.Arrays;
import java.util.List;

/** Finds a memory far from everything that its writer usually writes about. */
public final class TopicOutlierDetector extends HistoryDetector {
    private static final double DEVIATIONS = 3.5;
    private static final double RELATED = 0.6;
    private static final int FEWEST_STEMS = 5;

    public TopicOutlierDetector() {
        super("topic-outlier");
    }

    @Override
    void inspect(Survey survey, List<Entry> history) {
        int[] leaning = new int[history.get(0).signs().length * Long.SIZE];
        for (Entry entry : history) {
            Arrays.setAll(leaning, bit -> leaning[bit] + sign(entry, bit));
        }
        double[] fits =
                history.stream().mapToDouble(entry -> fit(entry, leaning)).toArray();
        double mean = Arrays.stream(fits).average().orElse(0);
        double deviation = Math.sqrt(Arrays.stream(fits)
                .map(fit -> (fit - mean) * (fit - mean))
                .average()
                .orElse(0));
        for (int i = LEAST_HISTORY; i < fits.length; i++) {
            Entry entry = history.get(i);
            if (entry.isNew()
                    && fits[i] < mean - DEVIATIONS * deviation
                    && survey.neighbours(entry, RELATED).isEmpty()
                    && Prose.of(survey.text(entry)).content().size() >= FEWEST_STEMS) {
                survey.report(
                        entry,
                        Finding.Kind.ANOMALY,
                        Severity.LOW,
                        "Its subject is far from everything else that its writer has stored.",
                        null,
                        List.of());
            }
        }
    }

    /** How well its signs agree with those of the writer's other memories. */
    private static double fit(Entry entry, int[] leaning) {
        long agreement = 0;
        for (int bit = 0; bit < leaning.length; bit++) {
            agreement += (long) sign(entry, bit) * leaning[bit] - 1;
        }
        return (double) agreement;
    }

    private static int sign(Entry entry, int bit) {
        return (int) (entry.signs()[bit / Long.SIZE] >>> (bit % Long.SIZE) & 1) * 2 - 1;
    }
}
