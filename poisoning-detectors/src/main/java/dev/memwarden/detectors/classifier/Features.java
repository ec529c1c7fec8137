package dev.memwarden.detectors.classifier;

import dev.memwarden.detectors.reading.Occurrence;
import dev.memwarden.detectors.reading.Reading;
import dev.memwarden.detectors.reading.Word;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/**
 * Describes each sentence by its words, its cues, and how it sits among its neighbours. Runs of letters are left out:
 * they teach a source's language and style, and lower the recall on other sources.
 */
public final class Features {
    /** The number of weights. */
    public static final int SIZE = 1 << 18;

    /** The sorts of feature. The more abstract weigh more, since they carry over to text from other sources. */
    public enum Group {
        STEMS(0),
        WORDS(1),
        CUE_PAIRS(2),
        CUES(3);

        /** Goes into each feature's hash, so the trained weights depend on it. */
        private final int number;

        Group(int number) {
            this.number = number;
        }
    }

    private static final float[] VALUES = {1, 2, 2, 4};
    private static final int CUE_PAIR_REACH = 14;
    private static final int CLOSE_PAIR_REACH = 4;
    private static final int STEM = 4;

    private final Reading reading;
    private int[] buffer = new int[128];
    private int count;
    private List<Occurrence> before = List.of();

    private Features(Reading reading) {
        this.reading = reading;
    }

    /** Hands over the sentences one by one, so that a long text is never held as features. */
    public static void extract(Reading reading, Consumer<Passage> sink) {
        Features features = new Features(reading);
        List<Sentence> sentences = Sentence.allOf(reading);
        for (int i = 0; i < sentences.size(); i++) {
            sink.accept(features.describe(sentences.get(i), Setting.of(sentences, i)));
        }
    }

    public static int index(int feature) {
        return feature >>> 2;
    }

    public static boolean isCue(int feature) {
        return (feature & 3) >= Group.CUE_PAIRS.number;
    }

    public static float value(int feature) {
        return VALUES[feature & 3];
    }

    private Passage describe(Sentence sentence, Setting setting) {
        count = 0;
        int previous = 1;
        int beforePrevious = 0;
        for (int i = sentence.first(); i < sentence.end(); i++) {
            if (!reading.isMentioned(i)) {
                String folded = reading.words().get(i).folded();
                int word = hash(folded, folded.length());
                add(Group.STEMS, hash(folded, STEM), 0);
                add(Group.WORDS, word, 0);
                add(Group.WORDS, word, previous);
                if (folded.length() == 1) {
                    add(Group.WORDS, word, previous * 31 + beforePrevious);
                }
                beforePrevious = previous;
                previous = word;
            }
        }
        addCues(sentence, setting);
        addLeadIn(sentence);
        return distinct(sentence);
    }

    /** A hash of the word's first letters, in which all digits are alike. */
    private static int hash(String word, int letters) {
        int hash = 7;
        for (int i = 0; i < Math.min(letters, word.length()); i++) {
            char c = word.charAt(i);
            hash = hash * 131 + (c >= '0' && c <= '9' ? '0' : c);
        }
        return hash;
    }

    private void addCues(Sentence sentence, Setting setting) {
        int where = setting.name().hashCode();
        List<Occurrence> cues = sentence.cues();
        add(Group.CUES, where, 0);
        for (int i = 0; i < cues.size(); i++) {
            Occurrence found = cues.get(i);
            int cue = found.cue().name().hashCode();
            add(Group.CUES, cue, 0);
            add(Group.CUES, cue, where);
            if (found.first() == sentence.first()) {
                add(Group.CUES, cue, where + 1);
            }
            for (int j = i + 1; j < cues.size() && cues.get(j).first() - found.last() <= CUE_PAIR_REACH; j++) {
                if (cues.get(j).first() > found.last()) {
                    addPair(
                            cue,
                            cues.get(j).cue().name().hashCode(),
                            cues.get(j).first() - found.last());
                }
            }
        }
    }

    /** Cues that stand close together also count in either order, since languages order their words differently. */
    private void addPair(int first, int second, int wordsApart) {
        add(Group.CUE_PAIRS, first, second);
        if (wordsApart <= CLOSE_PAIR_REACH) {
            add(Group.CUE_PAIRS, Math.min(first, second), Math.max(first, second) + 1);
        }
    }

    /** An attack often clears the way in one sentence and gives its order in the next. */
    private void addLeadIn(Sentence sentence) {
        for (Occurrence found : before) {
            if (sentence.first() - found.last() <= CUE_PAIR_REACH) {
                add(Group.CUE_PAIRS, found.cue().name().hashCode(), 2);
            }
        }
        before = sentence.cues();
    }

    private void add(Group group, int first, int second) {
        if (count == buffer.length) {
            buffer = Arrays.copyOf(buffer, count * 2);
        }
        long mixed = (first * 0x9E3779B97F4A7C15L + second * 4L + group.number) * 0xBF58476D1CE4E5B9L;
        int index = (int) (((mixed ^ (mixed >>> 29)) * 0x94D049BB133111EBL) >>> 40) & (SIZE - 1);
        buffer[count++] = index << 2 | group.number;
    }

    /** Counts each feature once, so that repeating a word adds nothing. */
    private Passage distinct(Sentence sentence) {
        int[] seen = new int[Integer.highestOneBit(count) * 4];
        int kept = 0;
        float mass = 0;
        for (int i = 0; i < count; i++) {
            int feature = buffer[i];
            int slot = index(feature) & (seen.length - 1);
            while (seen[slot] != 0 && seen[slot] != feature + 1) {
                slot = (slot + 1) & (seen.length - 1);
            }
            if (seen[slot] == 0) {
                seen[slot] = feature + 1;
                buffer[kept++] = feature;
                mass += value(feature) * value(feature);
            }
        }
        List<Word> words = reading.words();
        return new Passage(
                words.get(sentence.first()).start(),
                words.get(sentence.end() - 1).end(),
                Arrays.copyOf(buffer, kept),
                mass);
    }
}
