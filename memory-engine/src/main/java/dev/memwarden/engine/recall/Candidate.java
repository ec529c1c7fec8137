package dev.memwarden.engine.recall;

import dev.memwarden.engine.index.KeywordScores;
import dev.memwarden.engine.index.LoadedEntry;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** A memory that is being ranked, with the value of each {@link Signal}. */
final class Candidate {

    private static final double KEYWORD_WORTH = 0.4;

    final LoadedEntry entry;
    final float cosine;
    final long terms;
    final float coverage;
    final float keywords;

    /** How far its keywords count, from 0 to 1. */
    final float credit;

    final double[] signals = new double[Signal.ALL.size()];

    /** How close it comes to the best match, from 0 to 1. It scales the signals that know nothing of the topic. */
    double closeness;

    double score;
    boolean relevant;

    Candidate(LoadedEntry entry, float cosine, long terms, float coverage, float credit) {
        this.entry = entry;
        this.cosine = cosine;
        this.terms = terms;
        this.coverage = coverage;
        this.credit = credit;
        keywords = credit * coverage * KeywordScores.lengthFactor(entry.words);
    }

    /** Its own match, on a scale that is the same for every query. */
    double match() {
        return Math.max(0, cosine) + KEYWORD_WORTH * credit * coverage;
    }

    boolean matches(double bar) {
        return match() >= bar || hasEveryTerm();
    }

    boolean hasEveryTerm() {
        return coverage > 0.999;
    }

    void set(Signal signal, double value) {
        signals[signal.slot()] = value;
    }

    void setScaled(Signal signal, double value) {
        set(signal, value * closeness);
    }

    void score(double[] weights) {
        score = 0;
        for (int i = 0; i < signals.length; i++) {
            score += signals[i] * weights[i];
        }
    }

    Map<String, Double> factors(double[] weights) {
        Map<String, Double> factors = new LinkedHashMap<>();
        Stream.of(Signal.MEANING, Signal.KEYWORDS).forEach(first -> factors.put(first.factor(), 0.0));
        for (Signal signal : Signal.ALL) {
            factors.merge(signal.factor(), signals[signal.slot()] * weights[signal.slot()] + 0.0, Double::sum);
        }
        return Collections.unmodifiableMap(factors);
    }
}
