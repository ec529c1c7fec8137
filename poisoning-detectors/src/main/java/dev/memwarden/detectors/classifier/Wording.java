package dev.memwarden.detectors.classifier;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.BitSet;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Pattern;

/** A linear score of a text's letter groups, from {@code training/injection/wording.py}. It errs elsewhere than the head. */
final class Wording {
    private static final int BITS = 18;
    private static final int SHORTEST = 3;
    private static final int LONGEST = 5;
    private static final double SCALE = 1000;
    private static final Pattern SPACE = Pattern.compile("\\s+");
    /** The bias, each group's weight, then each group's rarity. */
    private static final ShortBuffer VALUES = load();

    private Wording() {}

    static double score(String text) {
        String spaced = SPACE.matcher(" " + text.toLowerCase(Locale.ROOT) + " ").replaceAll(" ");
        BitSet seen = new BitSet(1 << BITS);
        double sum = 0;
        double squares = 0;
        for (int start = 0; start < spaced.length(); start++) {
            int hash = 0;
            for (int length = 1; length <= LONGEST && start + length <= spaced.length(); length++) {
                hash = (hash + spaced.charAt(start + length - 1)) * 0x9E3779B1;
                int group = hash >>> (Integer.SIZE - BITS);
                if (length >= SHORTEST && !seen.get(group)) {
                    seen.set(group);
                    double rarity = VALUES.get(1 + (1 << BITS) + group) / SCALE;
                    sum += rarity * VALUES.get(1 + group) / SCALE;
                    squares += rarity * rarity;
                }
            }
        }
        return VALUES.get(0) / SCALE + sum / Math.max(1, Math.sqrt(squares));
    }

    private static ShortBuffer load() {
        try (InputStream in = Objects.requireNonNull(Wording.class.getResourceAsStream("wording.bin"))) {
            return ByteBuffer.wrap(in.readAllBytes()).asShortBuffer();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
