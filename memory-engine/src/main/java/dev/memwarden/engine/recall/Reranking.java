package dev.memwarden.engine.recall;

import dev.memwarden.engine.Hit;
import dev.memwarden.engine.index.Terms;
import dev.memwarden.engine.index.WordClasses;
import dev.memwarden.engine.models.Reranker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Has the cross-encoder read the query beside a few of the hits. Those then trade places, and scores, among themselves, so
 * a hit that it cannot read neither gains nor loses.
 */
final class Reranking {
    /** How many hits beyond the limit get the chance to make the cut. */
    static final int SPARE = 7;

    private static final String FACTOR = "reranking";
    private static final int MOST_TEXTS = 12;
    /** Its time grows with the length of what it reads. This much takes about 70 ms on two cores. */
    private static final int MOST_CHARACTERS = 3600;

    private static final int LONGEST_QUERY = 300;
    private static final double WEIGHT = 0.4;
    private static final double ENGLISH_SHARE = 0.2;

    private record Reading(int place, String text) {}

    private record Judged(Hit hit, double merit) {}

    private Reranking() {}

    /** A long prompt is a task with pasted material, and the model knows only questions. */
    static boolean suits(String query) {
        return query.length() <= LONGEST_QUERY && isEnglish(query);
    }

    /** The same hits, in a better order. */
    static List<Hit> apply(Search search, List<Hit> hits) {
        List<Reading> readings = readings(search, hits);
        if (readings.size() < 2) {
            return hits;
        }
        Reranker model = Reranker.shared();
        List<Judged> judged = readings.parallelStream()
                .map(reading -> {
                    Hit hit = hits.get(reading.place);
                    return new Judged(hit, hit.score() + WEIGHT * model.score(search.text, reading.text));
                })
                .sorted(Comparator.comparingDouble(one -> -one.merit))
                .toList();
        List<Hit> reranked = new ArrayList<>(hits);
        for (int i = 0; i < readings.size(); i++) {
            int place = readings.get(i).place;
            reranked.set(place, rescored(judged.get(i).hit, hits.get(place).score()));
        }
        return reranked;
    }

    private static List<Reading> readings(Search search, List<Hit> hits) {
        List<Reading> readings = new ArrayList<>();
        int room = MOST_CHARACTERS;
        for (int place = firstPlace(search, hits.size()); place < hits.size(); place++) {
            Hit hit = hits.get(place);
            String text = textOf(search, hit);
            if (isEnglish(text)) {
                room -= search.text.length() + text.length();
                if (room < 0 || readings.size() == MOST_TEXTS) {
                    break;
                }
                readings.add(new Reading(place, text));
            }
        }
        return readings;
    }

    /** Where not all can be read, the leaders are passed over: they would make the cut whatever it said. */
    private static int firstPlace(Search search, int hits) {
        return search.query.limit() <= MOST_TEXTS ? Math.max(0, hits - MOST_TEXTS) : 0;
    }

    /** "Berlin." says nothing without its speaker and the question that it answers. */
    private static String textOf(Search search, Hit hit) {
        String speaker = hit.memory().speaker();
        return search.questionsBefore.getOrDefault(hit.memory().id(), "")
                + (speaker == null ? " " : " " + speaker + ": ")
                + hit.passage();
    }

    private static boolean isEnglish(String text) {
        List<Terms.Term> terms = Terms.of(text);
        long known = terms.stream()
                .filter(term -> WordClasses.FUNCTION.contains(term.word()))
                .count();
        return known > 0 && known >= ENGLISH_SHARE * terms.size();
    }

    private static Hit rescored(Hit hit, double score) {
        Map<String, Double> factors = new LinkedHashMap<>(hit.factors());
        factors.put(FACTOR, score - hit.score());
        return new Hit(
                hit.memory(),
                score,
                Collections.unmodifiableMap(factors),
                hit.relevant(),
                hit.passage(),
                hit.doubtful());
    }
}
