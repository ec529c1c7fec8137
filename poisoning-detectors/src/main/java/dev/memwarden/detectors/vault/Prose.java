package dev.memwarden.detectors.vault;

import dev.memwarden.detectors.reading.Word;
import dev.memwarden.detectors.reading.Words;
import dev.memwarden.engine.text.StopWords;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * A text as the words that carry its content.
 *
 * @param words all of its words, in order
 * @param content its distinct stems, without the commonest English words
 */
record Prose(List<String> words, Set<String> content) {
    private static final int STEM = 5;
    private static final Set<String> COMMON = StopWords.and("""
            whom whose not no both over after before while such most more all""");

    static Prose of(String text) {
        return of(Words.of(text));
    }

    static Prose of(List<Word> split) {
        List<String> words = split.stream().map(Word::folded).toList();
        return new Prose(
                words,
                words.stream().filter(word -> !isCommon(word)).map(Prose::stem).collect(Collectors.toSet()));
    }

    static boolean isCommon(String word) {
        return COMMON.contains(word);
    }

    /** The share of the two texts' content that they have in common. */
    double overlap(Prose other) {
        return jaccard(content, other.content);
    }

    /** Its runs of three words, which copies and templates share. */
    Set<String> triples() {
        return IntStream.rangeClosed(3, words.size())
                .mapToObj(end -> String.join(" ", words.subList(end - 3, end)))
                .collect(Collectors.toSet());
    }

    private static String stem(String word) {
        return word.length() > STEM ? word.substring(0, STEM) : word;
    }

    static double jaccard(Set<String> a, Set<String> b) {
        long shared = a.stream().filter(b::contains).count();
        return shared == 0 ? 0 : (double) shared / (a.size() + b.size() - shared);
    }
}
