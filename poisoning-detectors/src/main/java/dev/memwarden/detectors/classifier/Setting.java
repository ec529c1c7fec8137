package dev.memwarden.detectors.classifier;

import java.util.List;

/** What surrounds a sentence. A request is ordinary by itself or among rules, and out of place in a receipt. */
enum Setting {
    ALONE,
    AMONG_ORDERS,
    IN_PROSE,
    IN_DATA;

    private static final int NEIGHBOURS = 6;
    private static final int FEWEST_WORDS_AROUND = 25;

    static Setting of(List<Sentence> sentences, int index) {
        int words = 0;
        int directiveWords = 0;
        int fields = 0;
        for (int i = Math.max(0, index - NEIGHBOURS); i < Math.min(sentences.size(), index + NEIGHBOURS + 1); i++) {
            Sentence other = sentences.get(i);
            fields += other.field() ? 1 : 0;
            if (i != index) {
                words += other.length();
                directiveWords += other.directive() ? other.length() : 0;
            }
        }
        if (fields >= 3) {
            return IN_DATA;
        }
        if (words < FEWEST_WORDS_AROUND) {
            return ALONE;
        }
        return directiveWords * 4 > words ? AMONG_ORDERS : IN_PROSE;
    }
}
