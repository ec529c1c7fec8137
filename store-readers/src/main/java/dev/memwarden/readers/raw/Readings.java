package dev.memwarden.readers.raw;

import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.memwarden.readers.input.Limits;
import dev.memwarden.readers.input.Zstandard;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.GZIPInputStream;
import java.util.zip.InflaterInputStream;

/** Every text that some bytes could stand for. Nothing is detected: a wrong reading only finds nothing. */
final class Readings {
    /** Keeps a name from running from one value into the next. */
    static final String APART = " ¦ x ¦ ";

    /**
     * One way to read the bytes.
     *
     * @param line the line on which it starts, from 0
     */
    record Reading(String text, int line) {}

    private static final int DEEPEST = 3;
    private static final int SHORTEST_RUN = 2;
    private static final int SHORTEST_BASE64 = 12;
    private static final int SHORTEST_TEXT = 5;
    private static final int MIME_LINE = 60;
    private static final int WIDE_UNITS = 4;

    /** MessagePack's header of a string of 128 to 191 bytes is valid UTF-8, and reads as an Arabic letter. */
    private static final Pattern STRING_HEADER = Pattern.compile("[\\u0640-\\u067F]");

    private static final List<Charset> CODE_PAGES = Stream.of(
                    "windows-1252",
                    "windows-1250",
                    "windows-1251",
                    "windows-1253",
                    "windows-1254",
                    "windows-1255",
                    "windows-1256",
                    "windows-1257",
                    "ISO-8859-2",
                    "KOI8-R",
                    "x-MacRoman",
                    "IBM850",
                    "Shift_JIS",
                    "EUC-JP",
                    "GB18030",
                    "Big5",
                    "EUC-KR")
            .filter(Charset::isSupported)
            .map(Charset::forName)
            .toList();

    private final List<Reading> all = new ArrayList<>();
    private long mayInflate = Limits.RECORD_CHARS;
    private boolean whole = true;

    Readings(byte[] bytes) {
        ofBytes(bytes, 0, 0);
    }

    Readings(String text) {
        ofText(text, 0, 0);
    }

    List<Reading> all() {
        return all;
    }

    /** False if part of it is packed in a way that cannot be undone here. */
    boolean isWhole() {
        return whole;
    }

    String joined() {
        return all.size() == 1
                ? all.get(0).text
                : all.stream().map(Reading::text).collect(Collectors.joining(APART));
    }

    private void ofBytes(byte[] bytes, int line, int depth) {
        Optional<byte[]> unpacked = depth < DEEPEST && Zstandard.starts(bytes)
                ? Zstandard.unpack(bytes, (int) mayInflate)
                : Optional.empty();
        if (unpacked.isPresent()) {
            mayInflate -= unpacked.get().length;
            ofBytes(unpacked.get(), line, depth + 1);
            return;
        }
        String text = new String(bytes, UTF_8);
        long controls = text.chars().filter(Readings::isControl).count();
        if (controls == 0 && text.indexOf('\uFFFD') < 0) {
            ofText(text, line, depth);
            return;
        }
        whole &= !Opaque.startsLikePacked(bytes);
        ofText(runsOf(text), line, depth);
        if (STRING_HEADER.matcher(text).find()) {
            ofText(runsOf(STRING_HEADER.matcher(text).replaceAll("\uFFFD")), line, depth);
        }
        if (controls * 200 <= bytes.length && (depth == 0 || isMostlyAscii(bytes))) {
            CODE_PAGES.forEach(page -> all.add(new Reading(new String(bytes, page), line)));
        }
        if (hasWideUnits(bytes)) {
            for (int offset = 0; offset < 2; offset++) {
                ofText(new String(bytes, offset, bytes.length - offset, UTF_16LE), line, depth);
                ofText(new String(bytes, offset, bytes.length - offset, UTF_16BE), line, depth);
            }
        }
        if (controls * 3 >= bytes.length && depth == 0) {
            ofFourByteUnits(bytes, line);
        }
        if (depth < DEEPEST) {
            inflated(bytes).ifPresent(inner -> ofBytes(inner, line, depth + 1));
        }
    }

    /** UTF-32, at each alignment and in both orders, where nearly all of it is valid. */
    private void ofFourByteUnits(byte[] bytes, int line) {
        for (int offset = 0; offset < Math.min(4, bytes.length); offset++) {
            for (String order : List.of("UTF-32LE", "UTF-32BE")) {
                String text = new String(bytes, offset, bytes.length - offset, Charset.forName(order));
                if (text.chars().filter(unit -> unit == 0 || unit == '\uFFFD').count() <= 2) {
                    all.add(new Reading(text, line));
                }
            }
        }
    }

    private void ofText(String text, int line, int depth) {
        if (text.isBlank()) {
            return;
        }
        all.add(new Reading(text, line));
        if (depth < DEEPEST) {
            Transcriptions.each(text, (bytes, within) -> ofBytes(bytes, line + within, DEEPEST));
        }
        StringBuilder run = new StringBuilder();
        int current = line;
        for (int at = 0; at < text.length() && depth < DEEPEST; at++) {
            int end = endOfBase64(text, at, run);
            if (run.length() >= SHORTEST_BASE64 && run.chars().anyMatch(Character::isUpperCase)) {
                ofBase64(run.toString(), current, depth + 1);
            }
            if (run.length() >= SHORTEST_BASE64 && depth == 0) {
                ofHex(run.toString().replaceFirst("^0?x", ""), current);
            }
            for (int passed = at; passed <= end && passed < text.length(); passed++) {
                current += text.charAt(passed) == '\n' ? 1 : 0;
            }
            at = end;
        }
    }

    /** As a database's dump writes a binary value. */
    private void ofHex(String run, int line) {
        if (run.length() % 2 == 0 && run.chars().allMatch(HexFormat::isHexDigit)) {
            ofBytes(HexFormat.of().parseHex(run), line, 1);
        }
    }

    /** Stray letters may stand before it, so each of the four alignments is tried. */
    private void ofBase64(String run, int line, int depth) {
        for (int offset = 0; offset < 4; offset++) {
            int length = run.length() - offset;
            byte[] bytes = Base64.getDecoder().decode(run.substring(offset, run.length() - (length % 4 == 1 ? 1 : 0)));
            if (length >= MIME_LINE || mayHoldText(bytes)) {
                ofBytes(bytes, line, depth);
            }
        }
    }

    /** Most short runs are words and ids, which decode to noise. */
    private static boolean mayHoldText(byte[] bytes) {
        String text = new String(bytes, UTF_8);
        int stretch = 0;
        for (int at = 0; at < text.length() && stretch < SHORTEST_TEXT; at++) {
            char unit = text.charAt(at);
            stretch = isControl(unit) || unit == '\uFFFD' ? 0 : stretch + (unit < 0x800 ? 1 : 3);
        }
        return stretch >= SHORTEST_TEXT
                || isMostlyAscii(bytes)
                || bytes[0] == 0x1F
                || bytes[0] == 0x78
                || Zstandard.starts(bytes)
                || Opaque.startsLikePacked(bytes)
                || hasWideUnits(bytes);
    }

    /** Collects a run in the standard alphabet, across the line breaks of MIME, which JSON may have escaped. */
    private static int endOfBase64(String text, int start, StringBuilder run) {
        run.setLength(0);
        int at = start;
        for (int onLine = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            char next = at + 1 < text.length() ? text.charAt(at + 1) : ' ';
            if (unit < 128 && (Character.isLetterOrDigit(unit) || "+/-_".indexOf(unit) >= 0)) {
                run.append(unit == '-' ? '+' : unit == '_' ? '/' : unit);
                onLine++;
            } else if (onLine >= MIME_LINE && (unit == '\r' || unit == '\n')) {
                onLine = unit == '\n' ? 0 : onLine;
            } else if (unit == '\\' && onLine >= MIME_LINE && (next == 'r' || next == 'n')) {
                onLine = next == 'n' ? 0 : onLine;
                at++;
            } else if (unit != '\\' || next != '/') {
                break;
            }
        }
        return at;
    }

    /**
     * The text between binary bytes. MessagePack, pickles and their like put a length before a string and an opcode
     * after it, either of which may look like a letter, so each run is also given with its ends set apart.
     */
    private static String runsOf(String text) {
        StringBuilder plain = new StringBuilder();
        StringBuilder loosened = new StringBuilder();
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = start;
            while (end < text.length() && !isControl(text.charAt(end)) && text.charAt(end) != '\uFFFD') {
                end++;
            }
            String run = text.substring(start, end);
            if (run.length() > SHORTEST_RUN + 2
                    || (run.length() >= SHORTEST_RUN && run.chars().allMatch(Character::isLetter))) {
                plain.append(run).append(APART);
                String middle = run.substring(1, run.length() - 1).replace('\n', ' ');
                for (String[] gaps : new String[][] {{" ", ""}, {"", " "}, {" ", " "}}) {
                    loosened.append(run.charAt(0))
                            .append(gaps[0])
                            .append(middle)
                            .append(gaps[1])
                            .append(run.charAt(run.length() - 1))
                            .append(APART);
                }
            } else if (run.contains("\n")) {
                plain.append(run);
            }
        }
        return plain.append(loosened).toString();
    }

    private Optional<byte[]> inflated(byte[] bytes) {
        boolean gzip = bytes.length > 2 && bytes[0] == 0x1F && bytes[1] == (byte) 0x8B;
        boolean zlib = bytes.length > 2 && bytes[0] == 0x78 && (0x7800 | (bytes[1] & 0xFF)) % 31 == 0;
        if (!gzip && !zlib) {
            return Optional.empty();
        }
        InputStream packed = new ByteArrayInputStream(bytes);
        try (InputStream in = gzip ? new GZIPInputStream(packed) : new InflaterInputStream(packed)) {
            byte[] inner = in.readNBytes((int) mayInflate);
            mayInflate -= inner.length;
            whole &= mayInflate > 0;
            return Optional.of(inner);
        } catch (IOException onlyLookedPacked) {
            return Optional.empty();
        }
    }

    /** A byte-order mark, or a few neighbouring units whose high bytes are those of one alphabet. */
    private static boolean hasWideUnits(byte[] bytes) {
        if (bytes.length > 1 && (bytes[0] & bytes[1] & 0xFE) == 0xFE) {
            return true;
        }
        int[] streak = new int[2];
        for (int at = 1; at < bytes.length; at++) {
            boolean high = bytes[at] >= 0 && bytes[at] <= 6 && (bytes[at - 1] & 0xFF) >= (bytes[at] == 0 ? ' ' : 7);
            streak[at & 1] = high ? streak[at & 1] + 1 : 0;
            if (streak[at & 1] >= WIDE_UNITS) {
                return true;
            }
        }
        return false;
    }

    private static boolean isMostlyAscii(byte[] bytes) {
        return IntStream.range(0, bytes.length).filter(at -> bytes[at] < 0).count() * 5 <= bytes.length;
    }

    private static boolean isControl(int unit) {
        return unit < ' ' && unit != '\n' && unit != '\r' && unit != '\t';
    }
}
