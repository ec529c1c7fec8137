package dev.memwarden.readers.account;

import java.util.HexFormat;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;

/**
 * Remembers every run of up to three words, so that a text can be recognised however a format joined or quoted it. It
 * is exact for the first million runs. The rest share a Bloom filter of 32 MB.
 */
final class Phrases {

    /** Formats cut texts at line ends and at a host's markup. */
    private static final Pattern CUT = Pattern.compile("[\\r\\n]++|</?[a-z][a-z_-]{0,40}>|\\[[A-Z]{1,12}]");

    private static final Pattern HEX = Pattern.compile("\\p{XDigit}{4}");
    private static final int EXACT = 1 << 20;
    private static final int FILTER_WORDS = 1 << 22;
    private static final long MIX = 0x9E3779B97F4A7C15L;

    private long[] table = new long[1 << 10];
    private long[] filter = {};
    private int size;

    void add(String text) {
        every(text, run -> {
            put(run);
            return true;
        });
    }

    boolean has(String text) {
        return every(text, this::contains) || CUT.splitAsStream(text).allMatch(line -> every(line, this::contains));
    }

    private static boolean every(String text, LongPredicate test) {
        long word = 0;
        long one = 0;
        long two = 0;
        for (int at = 0; at <= text.length(); at++) {
            char next = at < text.length() ? text.charAt(at) : ' ';
            // A text that was written again as JSON has escapes where it had line ends.
            if (next == '\\' && at + 1 < text.length() && "nrtbf".indexOf(text.charAt(at + 1)) >= 0) {
                at++;
            } else if (next == '\\' && isUnicodeEscape(text, at + 1)) {
                next = (char) HexFormat.fromHexDigits(text, at + 2, at + 6);
                at += 5;
            }
            if (Character.isLetterOrDigit(next) || Character.isSurrogate(next)) {
                word = mix(word + next);
            } else if (word != 0) {
                long pair = one == 0 ? 0 : mix(one * 31 + word);
                if (!test.test(word)
                        || (one != 0 && !test.test(pair))
                        || (two != 0 && !test.test(mix(two * 37 + word)))) {
                    return false;
                }
                two = pair;
                one = word;
                word = 0;
            }
        }
        return true;
    }

    private static boolean isUnicodeEscape(String text, int at) {
        return at + 5 <= text.length()
                && text.charAt(at) == 'u'
                && HEX.matcher(text).region(at + 1, at + 5).matches();
    }

    private static long mix(long value) {
        long mixed = value * MIX;
        return mixed ^ (mixed >>> 29);
    }

    private void put(long run) {
        if (size == EXACT) {
            filter = filter.length == 0 ? new long[FILTER_WORDS] : filter;
            filter[wordOf(run)] |= bitsOf(run);
        } else if (table[slot(run)] == 0) {
            table[slot(run)] = run;
            if (++size * 2 > table.length) {
                grow();
            }
        }
    }

    private boolean contains(long run) {
        return (filter.length > 0 && (filter[wordOf(run)] & bitsOf(run)) == bitsOf(run)) || table[slot(run)] == run;
    }

    private int slot(long run) {
        int at = (int) (run >>> 32) & (table.length - 1);
        while (table[at] != 0 && table[at] != run) {
            at = (at + 1) & (table.length - 1);
        }
        return at;
    }

    private void grow() {
        long[] old = table;
        table = new long[old.length * 2];
        for (long run : old) {
            if (run != 0) {
                table[slot(run)] = run;
            }
        }
    }

    private static int wordOf(long run) {
        return (int) (run >>> 42);
    }

    private static long bitsOf(long run) {
        return 1L << run | 1L << (run >>> 6) | 1L << (run >>> 12);
    }
}
