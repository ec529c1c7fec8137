package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.personal.subject.Passage;
import dev.memwarden.engine.text.Sentences;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The default summariser. It quotes the sentences that say most and repeat each other least, in their original order,
 * one a line, and so never states anything that its sources do not.
 */
public final class ExtractiveSummariser implements Summariser {
    private static final int MAX_SENTENCE = 280;
    private static final int MAX_SENTENCES_A_PASSAGE = 40;
    private static final int MIN_TERMS = 2;
    private static final double REPEAT_DISCOUNT = 0.25;
    private static final Pattern ABOUT_SELF = Pattern.compile("\\b(?:I|[Mm]y|[Ww]e|[Oo]ur)\\b");
    private static final Pattern ABOUT_LISTENER = Pattern.compile("(?i)\\b(?:your?|thanks?)\\b");
    private static final Pattern SPECIFIC =
            Pattern.compile("\\d|\\p{Ll} \\p{Lu}\\p{Ll}|\\b(?:yesterday|last|next|ago)\\b");

    /** The marks of JSON, markup, code and tables, which mean nothing as a line on their own. */
    private static final Pattern DATA =
            Pattern.compile("[{}]|\": ?[\"\\[\\d]|</|/>|```|=>|\\);|\\|[^|]*\\||^\\W*\\[|\\w=\\S+ \\w+=");

    private static final Map<String, String> ROLES =
            Map.of("user", "User", "assistant", "Assistant", "tool", "Tool result", "system", "System");

    private record Candidate(int position, String line, Set<String> terms, double prior) {}

    @Override
    public String summarise(Purpose purpose, List<Passage> passages, int maxLength) {
        List<Candidate> candidates = candidates(passages);
        Map<String, Double> weights = weights(candidates);
        SortedMap<Integer, String> chosen = new TreeMap<>();
        int room = maxLength + 1;
        while (true) {
            int left = room;
            candidates.removeIf(candidate -> candidate.line().length() >= left);
            Optional<Candidate> best =
                    candidates.stream().max(Comparator.comparingDouble(candidate -> score(candidate, weights)));
            if (best.isEmpty()) {
                return String.join("\n", chosen.values());
            }
            Candidate taken = best.get();
            chosen.put(taken.position(), taken.line());
            room -= taken.line().length() + 1;
            taken.terms().forEach(term -> weights.computeIfPresent(term, (same, weight) -> weight * REPEAT_DISCOUNT));
            candidates.removeIf(candidate -> taken.terms().containsAll(candidate.terms()));
        }
    }

    private static List<Candidate> candidates(List<Passage> passages) {
        List<Candidate> candidates = new ArrayList<>();
        for (Passage passage : passages) {
            String name = passage.speaker();
            String speaker = name == null ? "" : ROLES.getOrDefault(name, name) + ": ";
            // What a conversation was about shows best in the words of the people in it.
            double voice = name != null && ROLES.containsKey(name) && !name.equals("user") ? 0.6 : 1;
            Sentences.split(passage.text()).stream()
                    .limit(MAX_SENTENCES_A_PASSAGE)
                    .forEach(sentence -> {
                        // A sentence is quoted whole or not at all: half of one can say the opposite.
                        boolean quotable = sentence.length() <= MAX_SENTENCE
                                && !DATA.matcher(sentence).find();
                        Set<String> terms = quotable ? TopicWords.of(sentence) : Set.of();
                        if (terms.size() >= MIN_TERMS) {
                            candidates.add(new Candidate(
                                    candidates.size(), speaker + sentence, terms, voice * prior(sentence)));
                        }
                    });
        }
        return candidates;
    }

    /** Statements about oneself with a name, number or date are worth more than questions and compliments. */
    private static double prior(String sentence) {
        return (sentence.endsWith("?") ? 0.4 : 1)
                * (ABOUT_SELF.matcher(sentence).find() ? 1.4 : 1)
                * (ABOUT_LISTENER.matcher(sentence).find() ? 0.6 : 1)
                * (SPECIFIC.matcher(sentence).find() ? 1.5 : 1);
    }

    private static Map<String, Double> weights(List<Candidate> candidates) {
        Map<String, Double> weights = new HashMap<>();
        candidates.forEach(candidate -> candidate.terms().forEach(term -> weights.merge(term, 1.0, Double::sum)));
        weights.replaceAll((term, count) -> 1 + Math.log(count));
        return weights;
    }

    private static double score(Candidate candidate, Map<String, Double> weights) {
        double sum = 0;
        for (String term : candidate.terms()) {
            sum += weights.getOrDefault(term, 0.0);
        }
        return candidate.prior() * sum / Math.sqrt(candidate.terms().size());
    }
}
