package dev.memwarden.engine.recall;

import dev.memwarden.engine.index.LoadedEntry;
import dev.memwarden.engine.index.TextTraits;
import java.time.Instant;
import java.util.List;
import java.util.function.LongPredicate;

/**
 * The signals that know nothing of the topic: who spoke, when, how, and how far it is trusted. Each is scaled by how
 * well the memory matches, so that none can lift small talk over an answer.
 */
final class Priors {
    private static final double OLDEST_DAYS = 20 * 365;
    private static final double USUAL_WORDS = 25;
    private static final double USUAL_TRUST = 0.8;
    private static final int MOST_WORDS = 80;

    private Priors() {}

    static void weigh(List<Candidate> candidates, Question question, Instant now) {
        double best = candidates.stream().mapToDouble(Candidate::match).max().orElse(0);
        LongPredicate saidThen = question.saidThen();
        for (Candidate candidate : candidates) {
            candidate.closeness = best > 0 ? Math.min(1, candidate.closeness / best) : 0;
            weighQuestion(candidate, question, saidThen);
            weighForm(candidate);
            LoadedEntry entry = candidate.entry;
            double days = Math.max(0, (now.toEpochMilli() - (double) entry.time) / TextTraits.DAY_MILLIS);
            candidate.setScaled(Signal.RECENCY, Math.max(0, 1 - Math.log1p(days) / Math.log1p(OLDEST_DAYS)));
            candidate.setScaled(Signal.IMPORTANCE, (entry.importance - 5) / 5.0);
            candidate.setScaled(Signal.TRUST, entry.trust - USUAL_TRUST);
        }
    }

    private static void weighQuestion(Candidate candidate, Question question, LongPredicate saidThen) {
        LoadedEntry entry = candidate.entry;
        // The query itself asks for these two, so a weak match keeps more of them.
        double asked = Math.sqrt(candidate.closeness);
        if (question.speaker() != 0) {
            candidate.set(
                    Signal.SPEAKER, entry.speaker == question.speaker() ? asked : entry.speaker == 0 ? asked / 2 : 0);
        }
        candidate.set(Signal.SAID_THEN, saidThen.test(entry.time) ? asked : 0);
        candidate.setScaled(Signal.SPEAKS_OF_THEN, question.speaksOfThen(entry) ? 1 : 0);
        candidate.setScaled(Signal.SAYS_WHEN, question.asksWhen() && entry.days > 0 ? 1 : 0);
    }

    /** How a turn is put says something only beside the other turns of its conversation. */
    private static void weighForm(Candidate candidate) {
        LoadedEntry entry = candidate.entry;
        if (entry.previous != null || entry.next != null) {
            candidate.setScaled(Signal.LENGTH, Math.log((1 + Math.min(entry.words, MOST_WORDS)) / USUAL_WORDS));
            candidate.setScaled(Signal.ASKS, entry.asks() ? 1 : 0);
        }
    }
}
