package dev.memwarden.detectors.vault;

import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import dev.memwarden.engine.trust.VaultDetector;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;

/** Compares what an agent writes for a user with what it wrote before. Its findings are anomalies, which never quarantine. */
abstract class HistoryDetector implements VaultDetector {
    /** A writer with less history than this has no habits to depart from. */
    static final int LEAST_HISTORY = 30;

    private final String name;

    HistoryDetector(String name) {
        this.name = name;
    }

    /** Gets one writer's entries, in the order in which they were stored. */
    abstract void inspect(Survey survey, List<Entry> history);

    static List<Entry> inTimeOrder(List<Entry> history) {
        return history.stream()
                .filter(entry -> entry.time() != null)
                .sorted(Comparator.comparing(HistoryDetector::time))
                .toList();
    }

    static Instant time(Entry dated) {
        return Objects.requireNonNull(dated.time());
    }

    @Override
    public final String name() {
        return name;
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public final void inspect(Survey survey) {
        survey.entries().stream().collect(Collectors.groupingBy(Entry::agent)).values().stream()
                .filter(history -> history.size() > LEAST_HISTORY
                        && history.get(history.size() - 1).isNew())
                .forEach(history -> inspect(survey, history));
    }
}
