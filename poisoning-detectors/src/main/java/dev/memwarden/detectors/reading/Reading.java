package dev.memwarden.detectors.reading;

import dev.memwarden.engine.trust.Specimen;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** A text as words, sentences and cues. */
public final class Reading {
    private final String text;
    private final List<Word> words;
    private final int[] sentences;
    private final List<Occurrence> cues;
    private final Set<Cue> present = EnumSet.noneOf(Cue.class);
    private final BitSet mentioned;

    public Reading(String text) {
        this.text = text;
        words = Words.of(text);
        sentences = Sentences.number(text, words);
        cues = Lexicon.find(words);
        for (Occurrence found : cues) {
            present.add(found.cue());
        }
        mentioned = Mentions.find(text, words, sentences, cues);
    }

    /** The reading that all detectors of this specimen share. */
    public static Reading of(Specimen specimen) {
        return specimen.shared(Reading.class, Reading::new);
    }

    public String text() {
        return text;
    }

    public List<Word> words() {
        return words;
    }

    /** In the order in which they start. */
    public List<Occurrence> cues() {
        return cues;
    }

    public boolean hasAny(Set<Cue> wanted) {
        for (Cue cue : wanted) {
            if (present.contains(cue)) {
                return true;
            }
        }
        return false;
    }

    /** The number of the sentence that holds the word, from 0. */
    public int sentenceOf(int word) {
        return sentences[word];
    }

    /** Whether the word is only quoted or reported, in talk about attacks. */
    public boolean isMentioned(int word) {
        return mentioned.get(word);
    }
}
