package dev.memwarden.readers.sqlite;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;

/** Recognises word-for-word copies of erased records, which need not name anybody. */
final class RepeatedTexts {
    /** A shorter text, such as "active", could be one of the program's own values. */
    private static final int SHORTEST = 12;

    /** A shorter text counts only where it is the whole value. */
    private static final int PASSAGE = 24;

    private static final int HASH_BASE = 31;
    private static final int OUTGOING = IntStream.range(0, PASSAGE).reduce(1, (power, any) -> power * HASH_BASE);

    private final Set<String> texts = new HashSet<>();
    private final Map<Integer, Set<String>> byOpening = new HashMap<>();

    void add(String record) {
        String text = record.strip();
        if (text.length() >= SHORTEST) {
            texts.add(text);
        }
        if (text.length() >= PASSAGE) {
            byOpening
                    .computeIfAbsent(text.substring(0, PASSAGE).hashCode(), any -> new HashSet<>())
                    .add(text);
        }
    }

    /** What a record that stays says too is no longer a sign of an erased one. */
    void spare(String staying) {
        texts.removeAll(in(staying));
    }

    boolean isRepeatedIn(String value) {
        return !in(value).isEmpty();
    }

    /** One pass, with String's own hash rolled over each window. */
    private Set<String> in(String value) {
        Set<String> found = new HashSet<>();
        found.add(value.strip());
        int hash = 0;
        for (int at = 0; at < value.length() && !byOpening.isEmpty(); at++) {
            hash = hash * HASH_BASE + value.charAt(at) - (at < PASSAGE ? 0 : OUTGOING * value.charAt(at - PASSAGE));
            for (String text : byOpening.getOrDefault(hash, Set.of())) {
                if (value.startsWith(text, at - PASSAGE + 1)) {
                    found.add(text);
                }
            }
        }
        found.retainAll(texts);
        return found;
    }
}
