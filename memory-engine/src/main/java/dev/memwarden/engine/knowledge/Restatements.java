package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.models.Vectors;
import dev.memwarden.engine.text.Folding;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells whether two objects of one relation say the same in other words. Embeddings cannot see a negation, number, date
 * or name, so any difference in those, or in a pair of opposites, rules a match out before they are asked.
 */
final class Restatements {
    private static final double SAME_MEANING = 0.86;
    private static final Set<String> FILLERS = Relations.words("a an the some their to going go really very");
    private static final Set<String> DECISIVE = Relations.words(
            "no not non never without free less more least most over than instead rather before after on off up down in"
                    + " out one two three four five six seven eight nine ten eleven twelve twenty hundred thousand first"
                    + " second third half once twice daily weekly monthly yearly morning afternoon evening night early late"
                    + " weekday weekend monday tuesday wednesday thursday friday saturday sunday january february march"
                    + " april may june july august september october november december spring summer autumn fall winter");

    /** Everyday synonyms that the model puts no closer than it puts "red" and "white". */
    private static final List<Set<String>> SYNONYMS = Stream.of(
                    "movie film",
                    "short brief concis succinct",
                    "answer repli respons",
                    "kid child children",
                    "car automobil",
                    "bik bicycl cycl",
                    "photo photograph pictur",
                    "vacation holidai",
                    "jog run",
                    "big larg",
                    "small littl",
                    "shop stor",
                    "hik trek",
                    "detail thorough",
                    "tv television",
                    "flat apartment",
                    "quick fast",
                    "class cours lesson")
            .map(Relations::words)
            .toList();

    private Restatements() {}

    static boolean same(String one, String other, Function<String, float[]> embedding) {
        if (!decisive(one).equals(decisive(other))) {
            return false;
        }
        List<String> left = stems(one);
        List<String> right = stems(other);
        if (left.equals(right)) {
            return true;
        }
        if (Vectors.dot(embedding.apply(one), embedding.apply(other)) < SAME_MEANING) {
            return false;
        }
        // Shared words make any two phrases close, so the words that were swapped must be close by themselves.
        String taken = wordsNotIn(one, right);
        String given = wordsNotIn(other, left);
        return taken.isEmpty()
                || given.isEmpty()
                || Vectors.dot(embedding.apply(taken), embedding.apply(given)) >= SAME_MEANING;
    }

    private static String wordsNotIn(String text, List<String> stems) {
        return words(text).stream()
                .filter(word -> !stems.contains(stem(Folding.fold(word))))
                .collect(Collectors.joining(" "));
    }

    /** Names, numbers and the words that turn a meaning, in order. Around a comparison every word's place counts. */
    private static List<String> decisive(String text) {
        boolean compares = text.matches(".* (?:over|than|to|instead) .*");
        return words(text).stream()
                .filter(word -> compares
                        || DECISIVE.contains(word)
                        || DECISIVE.contains(word.replaceFirst("s$", ""))
                        || !word.matches("\\p{Ll}+"))
                .map(word -> word.matches("\\p{Ll}+") ? stem(word) : Folding.fold(word))
                .toList();
    }

    private static List<String> stems(String text) {
        return words(text).stream().map(word -> stem(Folding.fold(word))).collect(Collectors.toList());
    }

    private static List<String> words(String text) {
        return Arrays.stream(text.split("[^\\p{L}\\p{M}\\p{N}+#]+", 0))
                .filter(word -> !word.isEmpty() && !FILLERS.contains(word))
                .toList();
    }

    private static String stem(String word) {
        String stem = word.length() <= 3
                ? word
                : word.replaceFirst("(?<=...)(?:ing|ed|es|(?<!s)s|e)$", "")
                        .replaceFirst("([gmnpt])\\1$", "$1")
                        .replaceFirst("y$", "i");
        return SYNONYMS.stream()
                .filter(group -> group.contains(stem) || group.contains(stem + "e"))
                .findFirst()
                .map(Collections::min)
                .orElse(stem);
    }
}
