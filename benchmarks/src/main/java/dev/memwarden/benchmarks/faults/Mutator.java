package dev.memwarden.benchmarks.faults;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Changes bytes at random, in the ways that tend to break parsers. */
final class Mutator {
    private static final int LARGEST = 512 * 1024;
    private static final List<byte[]> TOKENS = Stream.of(
                    "{",
                    "}",
                    "[",
                    "]",
                    "\"",
                    "\\",
                    ",",
                    ":",
                    ";",
                    "\t",
                    "\r\n",
                    "\n",
                    "\0",
                    "null",
                    "true",
                    "[]",
                    "{}",
                    "\"\"",
                    "-1",
                    "0",
                    "1e999",
                    "99999999999999999999",
                    "2147483648",
                    "NaN",
                    "\\ud800",
                    "\\u0000",
                    "\uFEFF",
                    "\u202E",
                    "\u0301",
                    "\u0130",
                    "\u6771\u4EAC",
                    "\uD83D\uDE00",
                    "2026-02-30T25:61:00+99:00",
                    "+999999999-12-31",
                    "```",
                    "---\n",
                    "# ",
                    "- ",
                    "&a ",
                    "*a",
                    "<",
                    "&#",
                    "%",
                    "@",
                    "+1 (",
                    " years ago",
                    "../")
            .map(token -> token.getBytes(StandardCharsets.UTF_8))
            .toList();

    private final Random random;

    Mutator(long seed) {
        random = new Random(seed);
    }

    byte[] mutate(List<byte[]> seeds) {
        byte[] bytes = pick(seeds);
        for (int changes = 1 + random.nextInt(4); changes > 0; changes--) {
            bytes = change(bytes, seeds);
        }
        return bytes.length > LARGEST ? Arrays.copyOf(bytes, LARGEST) : bytes;
    }

    private byte[] change(byte[] bytes, List<byte[]> seeds) {
        int from = random.nextInt(bytes.length + 1);
        int to = Math.min(bytes.length, from + 1 + random.nextInt(1 << random.nextInt(7)));
        int next = Math.min(bytes.length, from + 1);
        return switch (random.nextInt(10)) {
            case 0 -> splice(bytes, from, next, new byte[] {(byte) random.nextInt(256)});
            case 1 -> splice(bytes, from, next, new byte[] {(byte) ('0' + random.nextInt(10))});
            case 2 -> splice(bytes, from, to, new byte[0]);
            case 3 -> splice(bytes, from, from, pick(TOKENS));
            case 4 -> splice(bytes, from, to, pick(TOKENS));
            case 5 -> splice(bytes, from, to, piece(pick(seeds)));
            case 6 -> splice(bytes, from, from, repeat(random.nextBoolean() ? pick(TOKENS) : piece(bytes)));
            case 7 -> random.nextInt(4) == 0 ? Arrays.copyOf(bytes, from) : bytes;
            default -> replaceValue(bytes, from);
        };
    }

    /** Swaps what follows the next colon, which leaves JSON well formed and so gets past the first layer. */
    private byte[] replaceValue(byte[] bytes, int from) {
        int start = from;
        while (start < bytes.length && bytes[start++] != ':') {
            // Looks for the colon.
        }
        int end = start;
        while (end < bytes.length && bytes[end] != ',' && bytes[end] != '}' && bytes[end] != '\n') {
            end++;
        }
        String token = new String(pick(TOKENS), StandardCharsets.UTF_8);
        return splice(
                bytes, start, end, (random.nextBoolean() ? token : '"' + token + '"').getBytes(StandardCharsets.UTF_8));
    }

    private byte[] piece(byte[] bytes) {
        int from = random.nextInt(bytes.length + 1);
        return Arrays.copyOfRange(bytes, from, Math.min(bytes.length, from + 1 + random.nextInt(40)));
    }

    private byte[] repeat(byte[] piece) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (int times = 1 << random.nextInt(random.nextInt(8) == 0 ? 14 : 5); times > 0; times--) {
            out.writeBytes(piece);
        }
        return out.toByteArray();
    }

    private byte[] pick(List<byte[]> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static byte[] splice(byte[] bytes, int from, int to, byte[] insert) {
        return ByteBuffer.allocate(bytes.length - (to - from) + insert.length)
                .put(bytes, 0, from)
                .put(insert)
                .put(bytes, to, bytes.length - to)
                .array();
    }
}
