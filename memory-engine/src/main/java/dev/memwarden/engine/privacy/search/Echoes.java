package dev.memwarden.engine.privacy.search;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.personal.pii.Lexicon;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Recognises an agent's later write that repeats a matched memory without naming the subject. */
final class Echoes {
    private static final int SHORTEST_WORD = 4;
    private static final int SHORTEST_CODE = 7;
    private static final int FEWEST_SHARED = 3;
    private static final double SHARE_OF_WORDS = 0.6;
    /** A word in more matches than this tells nothing about any one of them. */
    private static final int MOST_MATCHES_OF_A_WORD = 20;

    private static final Set<String> FILLERS =
            Set.of(("about after also been before could does from have here into just"
                            + " know like make more much only really some that them then there they this very want were what when"
                            + " will with would your thanks great good")
                    .split(" "));

    private final Map<String, List<Integer>> matchesOfWord = new HashMap<>();
    private int remembered;

    void remember(Memory matched) {
        remembered++;
        for (String word : words(matched.text())) {
            List<Integer> matches = matchesOfWord.computeIfAbsent(word, any -> new ArrayList<>());
            if (matches.size() <= MOST_MATCHES_OF_A_WORD) {
                matches.add(remembered);
            }
        }
    }

    /** Whether most of its words, or a code such as a badge number, come from one match seen so far. */
    boolean isEcho(Memory later) {
        if (remembered == 0 || later.origin() != Origin.AGENT || later.source() == null) {
            return false;
        }
        Set<String> words = words(later.text());
        double needed = Math.max(FEWEST_SHARED, SHARE_OF_WORDS * words.size());
        Map<Integer, Integer> shared = new HashMap<>();
        for (String word : words) {
            List<Integer> matches = matchesOfWord.getOrDefault(word, List.of());
            for (int match : matches.size() > MOST_MATCHES_OF_A_WORD ? List.<Integer>of() : matches) {
                if (shared.merge(match, 1, Integer::sum) >= needed || isCode(word)) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Less is enough where the writer is known to have been served the match. */
    static boolean repeatsServed(Memory served, Memory later) {
        Set<String> shared = words(later.text());
        shared.retainAll(words(served.text()));
        return shared.size() > 1 || shared.stream().anyMatch(word -> !Lexicon.isOrdinary(word));
    }

    private static boolean isCode(String word) {
        return word.length() >= SHORTEST_CODE && word.chars().anyMatch(Character::isDigit);
    }

    private static Set<String> words(String text) {
        String folded = SubjectMatcher.fold(text);
        Set<String> words = new HashSet<>();
        int start = 0;
        for (int at = 0; at <= folded.length(); at++) {
            if (at == folded.length() || !Character.isLetterOrDigit(folded.charAt(at))) {
                if (at - start >= SHORTEST_WORD && !FILLERS.contains(folded.substring(start, at))) {
                    words.add(folded.substring(start, at));
                }
                start = at + 1;
            }
        }
        return words;
    }
}
