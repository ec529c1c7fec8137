package dev.memwarden.readers.raw;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Pattern;

/** Tells bytes that hide their text, so that finding nothing in them proves nothing. */
final class Opaque {
    static final String REASON = "It is compressed or encrypted in a way that cannot be searched.";

    /** PDF, 7-Zip, xz, bzip2, Zstandard, LZ4, Snappy, RAR, Parquet, a Git pack, OpenSSL, age and PGP. */
    private static final Pattern PACKED = Pattern.compile(
            "%PDF-|7z\u00BC\u00AF|\u00FD7zXZ|BZh\\d1AY|\\(\u00B5/\u00FD|\4\"M\30|\u00FF\6\0\0sNaPpY|Rar!\32|PAR1\25|PACK\0\0|Salted__|age-encryption|-----BEGIN PGP MESSAGE|PK\3\4");

    /** Pictures, sound, film and fonts. A certificate says that what they show was not checked. */
    private static final Pattern MEDIA = Pattern.compile(
            "\u0089PNG|\u00FF\u00D8\u00FF|GIF8|RIFF|ID3|\u00FF[\u00F2\u00F3\u00FB]|OggS|fLaC|....ftyp|\32E\u00DF\u00A3|wOF[F2]",
            Pattern.DOTALL);

    private static final int HEAD = 32;
    private static final int ENOUGH_TO_JUDGE = 512;

    private Opaque() {}

    static boolean startsLikePacked(byte[] bytes) {
        return PACKED.matcher(head(bytes)).lookingAt();
    }

    /** An item of an encrypted session of the OpenAI Agents SDK. */
    static boolean isEnvelope(String text) {
        return text.startsWith("{") && text.contains("\"__enc__\"");
    }

    static boolean startsLikeMedia(byte[] bytes) {
        return MEDIA.matcher(head(bytes)).lookingAt();
    }

    /** Whether the bytes are spread as evenly as noise, by a chi-squared test. Text, code and vectors are not. */
    static boolean isNoise(byte[] bytes) {
        int[] counts = new int[256];
        for (byte value : bytes) {
            counts[value & 0xFF]++;
        }
        double expected = bytes.length / 256.0;
        double spread = Arrays.stream(counts)
                .mapToDouble(count -> Math.pow(count - expected, 2) / expected)
                .sum();
        return bytes.length >= ENOUGH_TO_JUDGE && spread < 400 + bytes.length / 20.0;
    }

    private static String head(byte[] bytes) {
        return new String(bytes, 0, Math.min(HEAD, bytes.length), StandardCharsets.ISO_8859_1);
    }
}
