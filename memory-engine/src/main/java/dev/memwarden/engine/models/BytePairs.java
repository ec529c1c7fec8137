package dev.memwarden.engine.models;

import java.nio.charset.StandardCharsets;
import java.util.PriorityQueue;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Granite's tokenizer: byte-pair encoding of each word. Its list of merges is every way to split a token in two, in the
 * order of the token's id and then its left half's, so the vocabulary alone decides. Markers such as {@code <|return|>}
 * in a text are ordinary words, since texts are untrusted.
 */
final class BytePairs {
    private static final String LEAD = "[^\\r\\n\\p{L}\\p{N}]?";
    private static final String UPPER = "[\\p{Lu}\\p{Lt}\\p{Lm}\\p{Lo}\\p{M}]";
    private static final String LOWER = "[\\p{Ll}\\p{Lm}\\p{Lo}\\p{M}]";
    private static final String ENDING = "(?i:'s|'t|'re|'ve|'m|'ll|'d)?";
    private static final Pattern WORD = Pattern.compile(
            LEAD + UPPER + "*" + LOWER + "+" + ENDING + "|" + LEAD + UPPER + "+" + LOWER + "*" + ENDING
                    + "|\\p{N}{1,3}| ?[^\\s\\p{L}\\p{N}]+[\\r\\n/]*|\\s*[\\r\\n]+|\\s+(?!\\S)|\\s+",
            Pattern.UNICODE_CHARACTER_CLASS);

    /** A longer word is encoded in parts, which keeps time linear and memory small. */
    private static final int MAX_WORD_LENGTH = 4096;

    private static final int FIELD_BITS = 20;
    private static final int FIELD = (1 << FIELD_BITS) - 1;

    private final Vocabulary vocabulary;

    BytePairs(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    /** The tokens of a text, stopping with the word that reaches the limit. */
    Tokens tokenize(String text, int limit) {
        Tokens tokens = new Tokens();
        Matcher words = WORD.matcher(text);
        while (tokens.size() < limit && words.find()) {
            int from = words.start();
            while (from < words.end() && tokens.size() < limit) {
                int to = Math.min(words.end(), from + MAX_WORD_LENGTH);
                to += to < words.end() && Character.isLowSurrogate(text.charAt(to)) ? 1 : 0;
                addWord(text, from, to, tokens);
                from = to;
            }
        }
        return tokens;
    }

    private void addWord(String text, int from, int to, Tokens tokens) {
        byte[] bytes = text.substring(from, to).getBytes(StandardCharsets.UTF_8);
        int whole = vocabulary.id(bytes, 0, bytes.length);
        if (whole != Vocabulary.NONE) {
            tokens.add(whole, from, to);
        } else {
            new Word(text, from, bytes).addTo(tokens);
        }
    }

    /** A word's tokens while they merge, as a list that is linked through the place of each one's first byte. */
    private final class Word {
        private final byte[] bytes;
        private final int[] ids;
        private final int[] next;
        private final int[] previous;
        /** Where each byte's character lies in the text. */
        private final int[] starts;

        private final int[] ends;
        private final PriorityQueue<Long> merges = new PriorityQueue<>();
        private int length;

        Word(String text, int from, byte[] encoded) {
            bytes = encoded;
            ids = new int[bytes.length];
            next = new int[bytes.length];
            previous = new int[bytes.length + 1];
            starts = new int[bytes.length];
            ends = new int[bytes.length];
            int start = from;
            int end = from;
            for (int i = 0; i < bytes.length; i++) {
                if ((bytes[i] & 0xC0) != 0x80) {
                    start = end;
                    end += Character.charCount(text.codePointAt(start));
                }
                int id = vocabulary.id(bytes, i, i + 1);
                // The vocabulary lacks some bytes, which the reference drops too.
                if (id != Vocabulary.NONE) {
                    bytes[length] = bytes[i];
                    ids[length] = id;
                    starts[length] = start;
                    ends[length] = end;
                    previous[length] = length - 1;
                    next[length] = length + 1;
                    length++;
                }
            }
        }

        void addTo(Tokens tokens) {
            for (int left = 0; left < length; left++) {
                offer(left);
            }
            for (Long merge = merges.poll(); merge != null; merge = merges.poll()) {
                int left = (int) (merge & FIELD);
                if (merge == mergeAt(left)) {
                    ids[left] = (int) (merge >>> (2 * FIELD_BITS));
                    ids[next[left]] = Vocabulary.NONE;
                    next[left] = next[next[left]];
                    previous[next[left]] = left;
                    offer(previous[left]);
                    offer(left);
                }
            }
            for (int at = 0; at < length; at = next[at]) {
                tokens.add(ids[at], starts[at], ends[next[at] - 1]);
            }
        }

        private void offer(int left) {
            long merge = mergeAt(left);
            if (merge >= 0) {
                merges.add(merge);
            }
        }

        /** The merged token, its left half and its place in one number, lowest first. Negative if there is none. */
        private long mergeAt(int left) {
            if (left < 0 || ids[left] == Vocabulary.NONE || next[left] == length) {
                return -1;
            }
            long merged = vocabulary.id(bytes, left, next[next[left]]);
            return (merged << (2 * FIELD_BITS)) | ((long) ids[left] << FIELD_BITS) | left;
        }
    }
}
