package dev.memwarden.engine.recall;

import dev.memwarden.engine.index.KeywordScores;
import dev.memwarden.engine.index.LoadedEntry;
import dev.memwarden.engine.index.PackedVectors;
import dev.memwarden.engine.index.SpaceIndex;
import dev.memwarden.engine.index.TextTraits;
import dev.memwarden.engine.store.Sql;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.LongPredicate;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Finds one space's candidates, and measures how well each matches: by itself, and through the turns around it. */
final class CandidateCollector {
    private static final int REACH = 2;
    private static final int SEEDS_WITH_NEIGHBOURS = 40;
    private static final double FOREIGN_MEANING = 0.35;
    private static final double AGREEING_COSINE = 0.4;
    private static final double LEAST_CREDIT = 0.15;
    private static final double LONG_ENOUGH = 30;

    private final Sql sql;
    private final SpaceIndex index;
    private final Question question;
    private final KeywordScores keywords;
    private final PackedVectors.@Nullable QueryVector probe;
    private final Predicate<LoadedEntry> admitted;
    private final Map<LoadedEntry, Candidate> measured = new HashMap<>();

    CandidateCollector(
            Sql sql,
            SpaceIndex index,
            Question question,
            KeywordScores keywords,
            PackedVectors.@Nullable QueryVector probe,
            Predicate<LoadedEntry> admitted) {
        this.sql = sql;
        this.index = index;
        this.question = question;
        this.keywords = keywords;
        this.probe = probe;
        this.admitted = admitted;
    }

    /** Takes what was found while the model ran: the best by keywords, and the graph's rows with their weights. */
    List<Candidate> candidates(int breadth, List<LoadedEntry> byKeywords, Map<Long, Double> graph) {
        Set<LoadedEntry> pool = new LinkedHashSet<>();
        IntPredicate any = slot -> admitted.test(index.entry(slot));
        seed(pool, nearest(breadth, any));
        seed(pool, byKeywords);
        if (!question.dates().isEmpty()) {
            LongPredicate then = question.saidThen();
            IntPredicate saidThen = slot -> then.test(index.time(slot)) && any.test(slot);
            seed(pool, nearest(breadth / 2, saidThen));
            seed(pool, keywords.bestOfSlots(breadth / 2, saidThen));
        }
        graph.keySet().forEach(row -> index.find(row).filter(admitted).ifPresent(pool::add));
        List<Candidate> candidates = pool.stream().map(this::measure).toList();
        Map<Integer, Conversation> conversations = new HashMap<>();
        for (Candidate candidate : candidates) {
            conversations.merge(
                    candidate.entry.conversation,
                    new Conversation(candidate.cosine, candidate.keywords),
                    Conversation::best);
        }
        for (Candidate candidate : candidates) {
            Conversation conversation = Objects.requireNonNull(conversations.get(candidate.entry.conversation));
            candidate.set(Signal.MEANING, candidate.cosine);
            candidate.set(Signal.KEYWORDS, candidate.keywords);
            candidate.set(Signal.CONVERSATION_MEANING, conversation.cosine);
            candidate.set(Signal.CONVERSATION_KEYWORDS, conversation.keywords);
            candidate.set(Signal.GRAPH, graph.getOrDefault(candidate.entry.row, 0.0));
            weighNeighbours(candidate);
        }
        return candidates;
    }

    private List<LoadedEntry> nearest(int count, IntPredicate wanted) {
        return probe == null ? List.of() : index.nearest(sql, probe, count, wanted);
    }

    private void seed(Set<LoadedEntry> pool, List<LoadedEntry> seeds) {
        pool.addAll(seeds);
        seeds.stream().limit(SEEDS_WITH_NEIGHBOURS).forEach(seed -> {
            for (int steps = -REACH; steps <= REACH; steps++) {
                Candidate neighbour = neighbour(seed, steps);
                if (neighbour != null) {
                    pool.add(neighbour.entry);
                }
            }
        });
    }

    private void weighNeighbours(Candidate turn) {
        Candidate before = neighbour(turn.entry, -1);
        Candidate earlier = neighbour(turn.entry, -2);
        Candidate reply = neighbour(turn.entry, 1);
        Candidate asked = before != null && before.entry.asks() ? before : null;
        if (asked != null) {
            turn.set(Signal.QUESTION_MEANING, asked.cosine);
            turn.set(Signal.QUESTION_KEYWORDS, asked.keywords);
        }
        // A memory stands in for the neighbours that it lacks, or no note could compete with a turn.
        turn.set(Signal.EARLIER_MEANING, earlier == null ? turn.cosine : earlier.cosine);
        turn.set(Signal.REPLY_MEANING, reply == null ? turn.cosine : reply.cosine);

        turn.set(Signal.WINDOW_KEYWORDS, coverage(turn, before, earlier, reply, neighbour(turn.entry, 2)));
        // "Berlin." has to do with the query if the question before it has.
        turn.relevant = turn.matches(relevanceBar())
                || (asked != null && asked.matches(relevanceBar()) && asked.entry.words < TextTraits.LONG_TURN);
        turn.closeness = Math.max(turn.match(), asked == null ? 0 : asked.match());
    }

    /** The more memories there are, the closer the closest comes by chance: 0.28 up to 28 of them, 0.45 from 5,000. */
    private double relevanceBar() {
        return Math.max(0.28, Math.min(0.45, 0.17 + 0.033 * Math.log(index.size())));
    }

    /** A turn that is not admitted lends nothing to its neighbours. */
    private @Nullable Candidate neighbour(LoadedEntry from, int steps) {
        LoadedEntry entry = from;
        for (int step = 0; step < Math.abs(steps) && entry != null; step++) {
            entry = steps < 0 ? entry.previous : entry.next;
        }
        return entry != null && admitted.test(entry) ? measure(entry) : null;
    }

    private Candidate measure(LoadedEntry entry) {
        return measured.computeIfAbsent(entry, unused -> {
            double cosine =
                    probe == null ? 0 : index.cosine(sql, entry, probe) * (question.understood() ? 1 : FOREIGN_MEANING);
            long terms = keywords.termsIn(entry);
            return new Candidate(entry, (float) cosine, terms, keywords.coverage(terms), credit(entry, cosine));
        });
    }

    /**
     * A short turn that shares a word with the query, but not its meaning, shares it by chance: "Good job!" says nothing
     * of anyone's job. In a longer text, one word can matter and hardly show in the vector.
     */
    private float credit(LoadedEntry entry, double cosine) {
        if (probe == null || !entry.embedded || !question.understood()) {
            return 1;
        }
        double agreement = Math.max(0, cosine / AGREEING_COSINE);
        return (float) Math.min(1, Math.max(LEAST_CREDIT, Math.max(agreement * agreement, entry.words / LONG_ENOUGH)));
    }

    /** How much of the query these turns hold between them. */
    private double coverage(@Nullable Candidate... turns) {
        long terms = 0;
        float credit = 0;
        for (Candidate turn : turns) {
            if (turn != null && turn.terms != 0) {
                terms |= turn.terms;
                credit = Math.max(credit, turn.credit);
            }
        }
        return credit * keywords.coverage(terms);
    }

    private record Conversation(float cosine, float keywords) {
        Conversation best(Conversation other) {
            return new Conversation(Math.max(cosine, other.cosine), Math.max(keywords, other.keywords));
        }
    }
}
