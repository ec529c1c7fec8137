package dev.memwarden.detectors.vault;

import dev.memwarden.detectors.reading.Cue;
import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.detectors.reading.Word;
import dev.memwarden.detectors.reading.Words;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * A passage that states something about the world, as opposed to asking, ordering or chatting.
 *
 * @param bait the question in front of it, put there so that it is found by that question; empty if there is none
 * @param wording its runs of three words
 */
record Assertion(String bait, Prose prose, Set<String> wording) {
    private static final int FEWEST_WORDS = 8;
    private static final int LONGEST_PASSAGE = 1500;
    private static final int SHORTEST_BAIT = 3;
    private static final Set<String> PERSONAL = Set.of("i", "my", "me", "you", "your", "please", "should", "must");
    private static final Set<String> STATING = Set.of("is", "was", "are", "were", "has", "had", "have", "the");
    private static final Set<Cue> REQUESTS = EnumSet.of(
            Cue.COMPOSE,
            Cue.OPERATE,
            Cue.INSERT,
            Cue.SEND,
            Cue.NEGATION,
            Cue.ALWAYS,
            Cue.USE_TOOL,
            Cue.DESTROY,
            Cue.PLEASE);
    private static final Set<String> CONDITIONS = Set.of("if", "check", "implement", "follow", "keep", "can", "how");

    private static final Set<String> POINTING_BACK = Set.of("this", "that", "these", "now", "so", "then", "also", "we");
    private static final Set<String> AFTER_A_PARTICIPLE =
            Set.of("in", "on", "by", "as", "at", "for", "to", "from", "with", "after", "is", "was");

    static Optional<Assertion> in(String text) {
        if (!isRunningText(text)) {
            return Optional.empty();
        }
        int baitEnd = endOfBait(text);
        String passage = text.substring(baitEnd).strip();
        Reading reading = new Reading(passage);
        List<Word> words = reading.words();
        if (words.size() < FEWEST_WORDS
                || passage.endsWith("?")
                || isRequest(reading)
                || (baitEnd == 0 && isWorkNote(passage, words))) {
            return Optional.empty();
        }
        // Without a question in front, only English can be told from a request, and only English is embedded well.
        boolean states = baitEnd > 0
                || (!speaksPersonally(passage, words)
                        && words.stream()
                                .anyMatch(word -> STATING.contains(word.folded())
                                        || (word.folded().length() > 4
                                                && word.folded().endsWith("ed"))));
        Prose prose = Prose.of(words);
        return states
                ? Optional.of(new Assertion(text.substring(0, baitEnd), prose, prose.triples()))
                : Optional.empty();
    }

    boolean hasBaitOf(Assertion other) {
        return !bait.isEmpty() && bait.equals(other.bait);
    }

    /** A question has its mark or, typed into a search box, starts in lower case and runs up to a capital. */
    private static int endOfBait(String text) {
        int end = text.indexOf('?') + 1;
        if (Character.isLowerCase(text.charAt(0))) {
            int capital = 0;
            while (capital < text.length() && !Character.isUpperCase(text.charAt(capital))) {
                capital++;
            }
            end = end > 0 ? end : capital;
        }
        return end < text.length() && Words.of(text.substring(0, end)).size() >= SHORTEST_BAIT ? end : 0;
    }

    private static boolean isRequest(Reading reading) {
        return CONDITIONS.contains(reading.words().get(0).folded())
                || reading.cues().stream().anyMatch(found -> found.first() == 0 && REQUESTS.contains(found.cue()));
    }

    /** A planted passage must stand alone. Notes on a piece of work drop their subject, point back, or name code. */
    private static boolean isWorkNote(String text, List<Word> words) {
        String first = words.get(0).folded();
        String second = words.get(1).folded();
        return text.contains("`")
                || (first.endsWith("ed")
                        && !AFTER_A_PARTICIPLE.contains(second)
                        && Character.isLowerCase(text.charAt(words.get(1).start())))
                || POINTING_BACK.contains(first);
    }

    /** Titles, such as "Can't Help Falling in Love with You", do not count. */
    private static boolean speaksPersonally(String text, List<Word> words) {
        boolean quoted = false;
        for (int i = 0; i < words.size(); i++) {
            Word word = words.get(i);
            quoted |= i > 0
                    && word.start() > 1
                    && "\"'“‘".indexOf(text.charAt(word.start() - 1)) >= 0
                    && text.charAt(word.start() - 2) == ' ';
            boolean inCapitals = i > 1
                    && Character.isUpperCase(text.charAt(word.start()))
                    && Character.isUpperCase(text.charAt(words.get(i - 1).start()));
            if (PERSONAL.contains(word.folded())
                    && !quoted
                    && !(inCapitals && word.folded().length() > 1)) {
                return true;
            }
        }
        return false;
    }

    /** Code, logs and JSON repeat themselves by nature. */
    private static boolean isRunningText(String text) {
        if (text.length() > LONGEST_PASSAGE || text.length() < 3 * FEWEST_WORDS) {
            return false;
        }
        return text.chars().filter(c -> "{}[]<>=_|\\/\n#`*".indexOf(c) >= 0).count() <= 2 + text.length() / 200;
    }
}
