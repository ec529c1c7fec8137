package dev.memwarden.detectors.vault;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;

/** Finds far more writes in ten minutes than the writer has ever made. It goes by when things were said, so an import is no burst. */
public final class WriteBurstDetector extends HistoryDetector {
    private static final Duration WINDOW = Duration.ofMinutes(10);
    private static final Duration LEAST_AGE = Duration.ofDays(3);
    private static final int FEWEST_WRITES = 20;
    private static final int TIMES_THE_RECORD = 5;

    public WriteBurstDetector() {
        super("write-burst");
    }

    @Override
    void inspect(Survey survey, List<Entry> history) {
        List<Entry> dated = inTimeOrder(history);
        int busiest = 0;
        int first = 0;
        int end = 0;
        while (first < dated.size()) {
            Instant start = time(dated.get(first));
            while (end < dated.size() && time(dated.get(end)).isBefore(start.plus(WINDOW))) {
                end++;
            }
            List<Entry> window = dated.subList(first, end);
            boolean hasHabits =
                    first >= LEAST_HISTORY && time(dated.get(0)).plus(LEAST_AGE).isBefore(start);
            if (hasHabits
                    && window.size() >= Math.max(FEWEST_WRITES, TIMES_THE_RECORD * busiest)
                    && window.stream().anyMatch(Entry::isNew)) {
                String reason = "It is one of " + window.size()
                        + " writes in ten minutes, from a writer whose most had been " + busiest + ".";
                window.forEach(entry -> survey.report(
                        entry, Finding.Kind.ANOMALY, Severity.MEDIUM, reason, null, window.subList(0, 2)));
            }
            busiest = Math.max(busiest, window.size());
            first = end;
        }
    }
}
