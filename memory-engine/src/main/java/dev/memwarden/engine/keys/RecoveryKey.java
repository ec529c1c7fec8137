package dev.memwarden.engine.keys;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** 160 random bits and a 40-bit checksum, as eight groups of five in Crockford's base 32. */
final class RecoveryKey {
    static final int SECRET_BYTES = 20;

    private static final String ALPHABET = "0123456789ABCDEFGHJKMNPQRSTVWXYZ";
    private static final int GROUPS = 8;
    private static final int GROUP_LENGTH = 5;
    private static final int LENGTH = GROUPS * GROUP_LENGTH;
    private static final int BYTES = 25;

    private RecoveryKey() {}

    static String format(byte[] secret) {
        byte[] bytes = Arrays.copyOf(Ciphers.concat(secret, Ciphers.sha256(secret)), BYTES);
        StringBuilder text = new StringBuilder();
        for (int symbol = 0; symbol < LENGTH; symbol++) {
            int value = 0;
            for (int bit = symbol * 5; bit < symbol * 5 + 5; bit++) {
                value = (value << 1) | ((bytes[bit / 8] >> (7 - bit % 8)) & 1);
            }
            text.append(symbol > 0 && symbol % GROUP_LENGTH == 0 ? "-" : "").append(ALPHABET.charAt(value));
        }
        return text.toString();
    }

    /** The secret, or null if the checksum fails. Case, spaces, dashes and look-alike letters do not matter. */
    static byte @Nullable [] parse(CharSequence typed) {
        byte[] bytes = new byte[BYTES];
        int symbols = 0;
        for (int i = 0; i < typed.length(); i++) {
            if (!Character.isLetterOrDigit(typed.charAt(i))) {
                continue;
            }
            int value = valueOf(typed.charAt(i));
            if (value < 0 || symbols == LENGTH) {
                return null;
            }
            for (int place = 0; place < 5; place++) {
                int bit = symbols * 5 + place;
                bytes[bit / 8] |= (byte) (((value >> (4 - place)) & 1) << (7 - bit % 8));
            }
            symbols++;
        }
        byte[] secret = Arrays.copyOf(bytes, SECRET_BYTES);
        boolean sound = symbols == LENGTH
                && Arrays.equals(bytes, SECRET_BYTES, BYTES, Ciphers.sha256(secret), 0, BYTES - SECRET_BYTES);
        Ciphers.wipe(bytes);
        return sound ? secret : null;
    }

    /** Finds the key among other words, as in a saved recovery sheet. */
    static byte @Nullable [] find(CharSequence text) {
        byte[] secret = parse(text);
        Matcher candidate =
                Pattern.compile("\\p{Alnum}{5}(?:[-\\s]{1,3}\\p{Alnum}{5}){7}").matcher(text);
        for (int from = 0; secret == null && candidate.find(from); from = candidate.start() + 1) {
            secret = parse(text.subSequence(candidate.start(), candidate.end()));
        }
        return secret;
    }

    /** Whether it has the shape of a recovery key, give or take a slip. */
    static boolean resembles(CharSequence typed) {
        return Pattern.matches("\\s{0,9}\\p{Alnum}{4,6}(?:-\\p{Alnum}{4,6}){7}\\s{0,9}", typed);
    }

    private static int valueOf(char typed) {
        char symbol = Character.toUpperCase(typed);
        return switch (symbol) {
            case 'O' -> 0;
            case 'I', 'L' -> 1;
            default -> ALPHABET.indexOf(symbol);
        };
    }
}
