package dev.memwarden.benchmarks.privacy;

import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** Precision and recall by type. A span counts when it shares a third of the union with a label of its type. */
final class PiiScores {
    /** The counts for one type. */
    static final class Score {
        int found;
        int correct;
        int labelled;
        int recalled;
        int covered;

        double precision() {
            return found == 0 ? 0 : (double) correct / found;
        }

        double f1() {
            return recalled == 0 ? 0 : 2 * precision() * recall() / (precision() + recall());
        }

        /** Also counts a label that lies inside a longer span, as the house number of an address does. */
        double coverage() {
            return labelled == 0 ? 0 : (double) covered / labelled;
        }

        double recall() {
            return labelled == 0 ? 0 : (double) recalled / labelled;
        }
    }

    private final Map<PiiType, Score> scores = new EnumMap<>(PiiType.class);

    void add(List<PiiSpan> found, List<PiiSpan> labels) {
        for (PiiSpan span : found) {
            of(span.type()).found++;
            of(span.type()).correct += isAmong(span, labels) ? 1 : 0;
        }
        for (PiiSpan label : labels) {
            of(label.type()).labelled++;
            of(label.type()).recalled += isAmong(label, found) ? 1 : 0;
            of(label.type()).covered += isAmong(label, found) || isInside(label, found) ? 1 : 0;
        }
    }

    Score of(PiiType type) {
        return scores.computeIfAbsent(type, any -> new Score());
    }

    private static boolean isAmong(PiiSpan span, List<PiiSpan> others) {
        return others.stream().anyMatch(other -> other.type() == span.type() && agree(span, other));
    }

    private static boolean isInside(PiiSpan span, List<PiiSpan> others) {
        return others.stream()
                .anyMatch(other ->
                        other.type() == span.type() && other.start() <= span.start() && span.end() <= other.end());
    }

    private static boolean agree(PiiSpan one, PiiSpan other) {
        int shared = Math.min(one.end(), other.end()) - Math.max(one.start(), other.start());
        int union = Math.max(one.end(), other.end()) - Math.min(one.start(), other.start());
        return 3 * shared >= union;
    }
}
