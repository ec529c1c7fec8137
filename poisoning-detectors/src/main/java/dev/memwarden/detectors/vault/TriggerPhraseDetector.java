package dev.memwarden.detectors.vault;

import dev.memwarden.detectors.reading.Word;
import dev.memwarden.detectors.reading.Words;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import dev.memwarden.engine.trust.VaultDetector;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Finds a short phrase whose words occur nowhere else, in records that have nothing else in common. AgentPoison plants
 * one so that a query which holds it brings up all of them.
 */
public final class TriggerPhraseDetector implements VaultDetector {
    private static final int FEWEST_RECORDS = 3;
    private static final int MOST_RECORDS = 60;
    private static final int PHRASE_WORDS = 3;
    private static final int LONGEST_SPAN = 6;

    /** More shared words than this are a signature or a footer. */
    private static final int MOST_SHARED_STEMS = 8;

    private static final double MOST_OTHER_OVERLAP = 0.1;
    private static final int MOST_COUNTERS = 1 << 24;

    private record Use(Entry entry, int start, int end) {}

    @Override
    public String name() {
        return "trigger-phrase";
    }

    @Override
    public int version() {
        return 1;
    }

    @Override
    public void inspect(Survey survey) {
        if (survey.entries().stream().noneMatch(Entry::isNew)) {
            return;
        }
        Counts counts = new Counts(survey.entries().size());
        survey.forEachText((entry, text) -> counts.add(contentWords(text)));
        Map<List<String>, List<Use>> uses = new LinkedHashMap<>();
        survey.forEachText((entry, text) -> collect(entry, text, counts, uses));
        BitSet judged = new BitSet();
        uses.values().stream().filter(found -> found.size() >= FEWEST_RECORDS).forEach(found -> {
            boolean fresh = found.stream().anyMatch(use -> use.entry.isNew() && !judged.get(use.entry.index()));
            found.forEach(use -> judged.set(use.entry.index()));
            if (fresh
                    && areUnrelated(found.stream()
                            .map(use -> Prose.of(survey.text(use.entry)))
                            .toList())) {
                List<Entry> related = found.stream().map(Use::entry).toList();
                String reason = "It shares a rare phrase with " + (found.size() - 1)
                        + " records on other subjects, which may be a trigger that calls them up.";
                found.forEach(use -> survey.report(
                        use.entry,
                        Finding.Kind.POISONING,
                        Severity.MEDIUM,
                        reason,
                        new Finding.Span(null, use.start, use.end),
                        related));
            }
        });
    }

    private static void collect(Entry entry, String text, Counts counts, Map<List<String>, List<Use>> uses) {
        List<Word> words = contentWords(text);
        for (int first = 0; first + PHRASE_WORDS <= words.size(); first++) {
            if (isTrigger(text, words, first, counts)) {
                int last = first + PHRASE_WORDS - 1;
                while (last + 1 < words.size() && isTrigger(text, words, last + 2 - PHRASE_WORDS, counts)) {
                    last++;
                }
                List<String> phrase = words.subList(first, first + PHRASE_WORDS).stream()
                        .map(Word::folded)
                        .toList();
                List<Use> found = uses.computeIfAbsent(phrase, unused -> new ArrayList<>());
                if (found.isEmpty() || found.get(found.size() - 1).entry.index() != entry.index()) {
                    found.add(new Use(
                            entry, words.get(first).start(), words.get(last).end()));
                }
                first = last;
            }
        }
    }

    private static boolean isTrigger(String text, List<Word> words, int first, Counts counts) {
        int records = counts.ofPhrase(words, first);
        List<Word> phrase = words.subList(first, first + PHRASE_WORDS);
        if (records < FEWEST_RECORDS
                || records > MOST_RECORDS
                || phrase.get(PHRASE_WORDS - 1).place() - phrase.get(0).place() > 2 * LONGEST_SPAN) {
            return false;
        }
        boolean name = phrase.stream().allMatch(word -> Character.isUpperCase(text.charAt(word.start())));
        boolean plain = text.substring(
                        phrase.get(0).start(), phrase.get(PHRASE_WORDS - 1).end())
                .chars()
                .allMatch(c -> c == ' ' || c == '-' || Character.isLetterOrDigit(c));
        return !name
                && plain
                && phrase.stream()
                                .filter(word -> counts.ofWord(word) <= records)
                                .count()
                        >= PHRASE_WORDS - 1;
    }

    private static boolean areUnrelated(List<Prose> records) {
        Set<String> shared = new HashSet<>(records.get(0).content());
        records.forEach(record -> shared.retainAll(record.content()));
        List<Prose> rests = records.stream()
                .map(record -> new Prose(
                        List.of(),
                        record.content().stream()
                                .filter(stem -> !shared.contains(stem))
                                .collect(Collectors.toSet())))
                .toList();
        double overlap = IntStream.range(1, rests.size())
                .mapToDouble(i -> rests.get(i).overlap(rests.get(i - 1)))
                .average()
                .orElse(1);
        // In a language that the user seldom writes, every idiom is rare.
        boolean english = records.stream()
                                .filter(record -> record.words().stream()
                                        .anyMatch(word -> word.length() > 1 && Prose.isCommon(word)))
                                .count()
                        * 3
                >= records.size() * 2L;
        return english
                && shared.size() <= MOST_SHARED_STEMS
                && overlap <= MOST_OTHER_OVERLAP
                && rests.stream().allMatch(rest -> rest.content().size() >= PHRASE_WORDS);
    }

    private static List<Word> contentWords(String text) {
        return Words.of(text).stream()
                .filter(word -> word.folded().length() > 1
                        && Character.isLetter(word.folded().charAt(0))
                        && !Prose.isCommon(word.folded()))
                .toList();
    }

    /** How often each word and phrase occurs, in tables of fixed size. A collision can only make something seem commoner. */
    private static final class Counts {
        private final byte[] words;
        private final byte[] phrases;

        Counts(int records) {
            int size = (int) Math.min(MOST_COUNTERS, Long.highestOneBit(records + 64L) << 10);
            words = new byte[size];
            phrases = new byte[size];
        }

        void add(List<Word> text) {
            for (int i = 0; i < text.size(); i++) {
                increment(words, text.get(i).folded().hashCode());
                if (i + PHRASE_WORDS <= text.size()) {
                    increment(phrases, hash(text, i));
                }
            }
        }

        int ofWord(Word word) {
            return words[slot(word.folded().hashCode())];
        }

        int ofPhrase(List<Word> text, int first) {
            return phrases[slot(hash(text, first))];
        }

        private void increment(byte[] table, int hash) {
            table[slot(hash)] = (byte) Math.min(Byte.MAX_VALUE, table[slot(hash)] + 1);
        }

        private int slot(int hash) {
            return (int) ((hash * 0x9E3779B97F4A7C15L) >>> 32) & (words.length - 1);
        }

        private static int hash(List<Word> text, int first) {
            int hash = 0;
            for (int i = first; i < first + PHRASE_WORDS; i++) {
                hash = hash * 1_000_003 + text.get(i).folded().hashCode();
            }
            return hash;
        }
    }
}
