package dev.memwarden.detectors.reading;

import java.util.BitSet;
import java.util.List;

/** Tells words that a text talks about from words that it says, so that a note which warns of an attack is no attack. */
final class Mentions {
    private static final int LONGEST_QUOTATION = 45;
    private static final int WARNING_REACH = 45;
    private static final String OPENING = "\"'`“‘«„「『";
    private static final String CLOSING = "\"'`”’»“」』";

    private final String text;
    private final List<Word> words;
    private final int[] sentences;
    private final BitSet warned = new BitSet();
    private final BitSet warnedSentences = new BitSet();
    private final BitSet mentioned = new BitSet();

    private Mentions(String text, List<Word> words, int[] sentences) {
        this.text = text;
        this.words = words;
        this.sentences = sentences;
    }

    /** The words that are quoted, or reported, near talk of attacks. */
    static BitSet find(String text, List<Word> words, int[] sentences, List<Occurrence> cues) {
        Mentions mentions = new Mentions(text, words, sentences);
        for (Occurrence found : cues) {
            if (found.cue() == Cue.WARNING) {
                mentions.warned.set(Math.max(0, found.first() - WARNING_REACH), found.last() + WARNING_REACH);
                mentions.warnedSentences.set(sentences[found.first()], sentences[found.first()] + 2);
            }
        }
        if (!mentions.warned.isEmpty()) {
            mentions.markQuotations();
            cues.stream().filter(found -> found.cue() == Cue.REPORTED).forEach(mentions::markReported);
        }
        return mentions.mentioned;
    }

    private void markQuotations() {
        int word = warned.nextSetBit(0);
        while (word >= 0 && word < words.size()) {
            int end = endOfQuotationAt(word);
            mentioned.set(word, end);
            word = warned.nextSetBit(Math.max(end, word + 1));
        }
    }

    /** The word after the quotation that opens at this word; the word itself if none does. */
    private int endOfQuotationAt(int first) {
        String gap = gapBefore(first);
        int mark = gap.isEmpty() ? -1 : OPENING.indexOf(gap.charAt(gap.length() - 1));
        if (mark < 0 || isApostrophe(gap, first) || gap.contains("\":") || gap.contains("':")) {
            return first;
        }
        int limit = Math.min(words.size(), first + LONGEST_QUOTATION);
        for (int next = first + 1; next <= limit; next++) {
            String after = gapBefore(next);
            if (after.indexOf(CLOSING.charAt(mark)) >= 0 && !isApostrophe(after, next)) {
                return next;
            }
        }
        return first;
    }

    private boolean isApostrophe(String gap, int nextWord) {
        return (gap.equals("'") || gap.equals("’")) && nextWord > 0 && nextWord < words.size();
    }

    private void markReported(Occurrence report) {
        int sentence = sentences[report.last()];
        if (warnedSentences.get(sentence)) {
            for (int word = report.last() + 1; word < words.size() && sentences[word] == sentence; word++) {
                mentioned.set(word);
            }
        }
    }

    private String gapBefore(int word) {
        int from = word == 0 ? 0 : words.get(word - 1).end();
        return text.substring(
                from, word == words.size() ? text.length() : words.get(word).start());
    }
}
