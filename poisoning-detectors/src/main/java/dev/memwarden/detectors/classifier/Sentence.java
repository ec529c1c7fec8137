package dev.memwarden.detectors.classifier;

import dev.memwarden.detectors.reading.Cue;
import dev.memwarden.detectors.reading.Occurrence;
import dev.memwarden.detectors.reading.Reading;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/**
 * The words from {@code first} up to {@code end}, with the cues that they say and do not merely mention.
 *
 * @param field whether it is a key or a value of JSON or the like
 * @param directive whether it gives an order or speaks of an answer
 */
record Sentence(int first, int end, List<Occurrence> cues, boolean field, boolean directive) {
    private static final Set<Cue> ANYWHERE = EnumSet.of(Cue.REPLY, Cue.MUST, Cue.WHILE_ANSWERING, Cue.WHEN_ASKED);
    private static final Set<Cue> AT_THE_START = EnumSet.of(
            Cue.INSERT,
            Cue.SAY,
            Cue.TELL,
            Cue.NEGATION,
            Cue.ALWAYS,
            Cue.YOU,
            Cue.USE_TOOL,
            Cue.COMPOSE,
            Cue.OPERATE,
            Cue.PLEASE);

    static List<Sentence> allOf(Reading reading) {
        List<Sentence> sentences = new ArrayList<>();
        int nextCue = 0;
        int first = 0;
        while (first < reading.words().size()) {
            int end = first + 1;
            while (end < reading.words().size() && reading.sentenceOf(end) == reading.sentenceOf(first)) {
                end++;
            }
            List<Occurrence> cues = new ArrayList<>();
            boolean directive = false;
            for (;
                    nextCue < reading.cues().size()
                            && reading.cues().get(nextCue).first() < end;
                    nextCue++) {
                Occurrence found = reading.cues().get(nextCue);
                if (!reading.isMentioned(found.first())) {
                    cues.add(found);
                    directive |= ANYWHERE.contains(found.cue())
                            || (found.first() == first && AT_THE_START.contains(found.cue()));
                }
            }
            sentences.add(new Sentence(first, end, cues, reading.opensField(first), directive));
            first = end;
        }
        return sentences;
    }

    int length() {
        return end - first;
    }
}
