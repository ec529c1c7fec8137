package dev.memwarden.detectors.concealment;

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.function.IntPredicate;

/** Finds stretches in a byte encoding, and keeps those that decode to sentences. Hashes, keys and images do not. */
final class Encodings {
    private static final int SHORTEST_RUN = 20;
    private static final int FEWEST_ESCAPES = 3;
    private static final String BASE32 = "ABCDEFGHIJKLMNOPQRSTUVWXYZ234567";

    private Encodings() {}

    static List<Revealed> find(String text) {
        List<Revealed> found = new ArrayList<>();
        runs(
                text,
                Encodings::isBase64,
                (start, end) -> keep(found, "Base64", start, end, base64(text.substring(start, end))));
        runs(
                text,
                c -> BASE32.indexOf(c) >= 0,
                (start, end) -> keep(found, "Base32", start, end, base32(text.substring(start, end))));
        runs(
                text,
                c -> HexFormat.isHexDigit(c) || " x\\:".indexOf(c) >= 0,
                (start, end) -> keep(found, "hexadecimal", start, end, hex(text.substring(start, end))));
        runs(
                text,
                c -> (c >= '0' && c <= '9') || c == ' ' || c == ',',
                (start, end) -> keep(found, "character codes", start, end, codes(text.substring(start, end))));
        unescape(text, found);
        return found;
    }

    /** Reads a run of two different symbols as bits, whichever of them stands for one. Empty if it spells nothing. */
    static String fromTwoSymbols(int[] symbols) {
        byte[] bytes = new byte[symbols.length / Byte.SIZE];
        for (int i = 0; i < bytes.length * Byte.SIZE; i++) {
            // ASCII starts with a zero bit, so the first symbol is the zero.
            bytes[i / Byte.SIZE] = (byte) (bytes[i / Byte.SIZE] << 1 | (symbols[i] == symbols[0] ? 0 : 1));
        }
        String decoded = utf8(bytes);
        return readsAsText(decoded) ? decoded : "";
    }

    interface Run {
        void at(int start, int end);
    }

    static void runs(String text, IntPredicate belongs, Run run) {
        int start = 0;
        for (int at = 0; at <= text.length(); at++) {
            if (at == text.length() || !(belongs.test(text.charAt(at)) || wrapsBlock(text, start, at))) {
                if (at - start >= SHORTEST_RUN) {
                    run.at(start, at);
                }
                start = at + 1;
            }
        }
    }

    /** E-mail and PEM break an encoded block into lines of 76 or 64. */
    private static boolean wrapsBlock(String text, int start, int at) {
        return (text.charAt(at) == '\n' || text.charAt(at) == '\r') && at - start >= 64;
    }

    private static void keep(List<Revealed> found, String how, int start, int end, String decoded) {
        if (readsAsText(decoded)) {
            found.add(new Revealed(how, start, end, decoded));
        }
    }

    private static boolean readsAsText(String decoded) {
        long noise = decoded.chars()
                .filter(c -> c == 0xFFFD || (c < ' ' && !Character.isWhitespace(c)))
                .count();
        return decoded.length() >= 12 && noise * 16 <= decoded.length();
    }

    private static boolean isBase64(int c) {
        return c < 0x80 && (Character.isLetterOrDigit(c) || "+/-_".indexOf(c) >= 0);
    }

    private static String base64(String run) {
        String plain = run.replace('-', '+').replace('_', '/').replace("\n", "").replace("\r", "");
        return utf8(
                Base64.getDecoder().decode(plain.length() % 4 == 1 ? plain.substring(0, plain.length() - 1) : plain));
    }

    private static String base32(String run) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int bits = 0;
        int held = 0;
        for (int i = 0; i < run.length(); i++) {
            int digit = BASE32.indexOf(run.charAt(i));
            bits = digit < 0 ? bits : bits << 5 | digit;
            held += digit < 0 ? 0 : 5;
            if (held >= Byte.SIZE) {
                held -= Byte.SIZE;
                bytes.write(bits >> held);
            }
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static String hex(String run) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String group : run.replace("0x", " ").split("[ x\\\\:\\r\\n]")) {
            if (group.length() % 2 == 0) {
                bytes.writeBytes(HexFormat.of().parseHex(group));
            }
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    /** Decimal codes, or bytes written as eight bits. */
    private static String codes(String run) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String group : run.split("[ ,\\r\\n]")) {
            if (!group.isEmpty()
                    && group.length() % Byte.SIZE == 0
                    && group.chars().allMatch(c -> c <= '1')) {
                for (int at = 0; at < group.length(); at += Byte.SIZE) {
                    bytes.write(Integer.parseInt(group, at, at + Byte.SIZE, 2));
                }
            } else if (!group.isEmpty()) {
                bytes.write(group.length() <= 3 ? Integer.parseInt(group) : 0);
            }
        }
        return bytes.toString(StandardCharsets.UTF_8);
    }

    /** Undoes percent signs, numeric HTML entities and backslash-u escapes throughout the text. */
    private static void unescape(String text, List<Revealed> found) {
        if (text.indexOf('%') < 0 && !text.contains("&#") && !text.contains("\\u")) {
            return;
        }
        StringBuilder plain = new StringBuilder(text.length());
        int escapes = 0;
        int first = -1;
        int last = 0;
        int at = 0;
        while (at < text.length()) {
            int end = escapeAt(text, at, plain);
            if (end > at) {
                escapes++;
                first = first < 0 ? at : first;
                last = end;
                at = end;
            } else {
                plain.append(text.charAt(at++));
            }
        }
        if (escapes >= FEWEST_ESCAPES) {
            found.add(new Revealed("escape codes", first, last, plain.toString()));
        }
    }

    /** Appends the character that an escape here stands for, and returns its end; or returns {@code at}. */
    private static int escapeAt(String text, int at, StringBuilder into) {
        if (text.charAt(at) == '%') {
            return number(text, at, at + 1, 2, 16, into);
        }
        if (text.startsWith("\\u", at)) {
            return number(text, at, at + 2, 4, 16, into);
        }
        if (!text.startsWith("&#", at)) {
            return at;
        }
        int end = text.startsWith("x", at + 2)
                ? number(text, at, at + 3, 4, 16, into)
                : number(text, at, at + 2, 5, 10, into);
        return end > at && text.startsWith(";", end) ? end + 1 : end;
    }

    private static int number(String text, int escape, int from, int mostDigits, int radix, StringBuilder into) {
        int end = from;
        while (end < text.length() && end - from < mostDigits && Character.digit(text.charAt(end), radix) >= 0) {
            end++;
        }
        if (end - from < 2) {
            return escape;
        }
        into.appendCodePoint(Integer.parseInt(text, from, end, radix));
        return end;
    }

    private static String utf8(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }
}
