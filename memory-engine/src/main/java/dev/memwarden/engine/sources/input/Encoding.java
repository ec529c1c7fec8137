package dev.memwarden.engine.sources.input;

import com.ibm.icu.text.CharsetDetector;
import com.ibm.icu.text.CharsetMatch;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * How a file's text is stored.
 *
 * @param markLength the bytes of its byte-order mark
 * @param guessed whether it is a legacy code page, which no file declares
 */
public record Encoding(Charset charset, int markLength, boolean guessed) {
    public static final String BROKEN = "The record holds bytes that are not valid in the file's encoding.";

    /** Stands for bytes that cannot be decoded. No valid text holds half a pair, so the record is refused later. */
    private static final String UNDECODABLE = "\uDFFF";

    private static final int BLOCK = 1 << 16;
    private static final Encoding UTF_8 = new Encoding(StandardCharsets.UTF_8, 0, false);
    private static final List<String> MARKED = List.of("UTF-32LE", "UTF-32BE", "UTF-8", "UTF-16LE", "UTF-16BE");

    /** Reads as far as the first stretch that is not ASCII. */
    static Encoding detect(InputStream in) throws IOException {
        byte[] block = MeteredStream.readWhatIsThere(in, BLOCK);
        Optional<Encoding> evident = byMark(block).or(byZeros(block));
        if (evident.isPresent()) {
            return evident.get();
        }
        while (block.length == BLOCK && isAscii(block)) {
            block = MeteredStream.readWhatIsThere(in, BLOCK);
        }
        byte[] more = MeteredStream.readWhatIsThere(in, BLOCK);
        return byContent(ByteBuffer.allocate(block.length + more.length)
                .put(block)
                .put(more)
                .array());
    }

    Reader decode(InputStream in) throws IOException {
        in.skipNBytes(markLength);
        return new InputStreamReader(
                in,
                charset.newDecoder()
                        .onMalformedInput(CodingErrorAction.REPLACE)
                        .onUnmappableCharacter(CodingErrorAction.REPLACE)
                        .replaceWith(UNDECODABLE));
    }

    /** The text as this file would store it, mark included. */
    public byte[] encode(String text) {
        return (markLength > 0 ? "\uFEFF" + text : text).getBytes(charset);
    }

    private static Optional<Encoding> byMark(byte[] head) {
        for (String name : MARKED) {
            Charset charset = Charset.forName(name);
            byte[] mark = "\uFEFF".getBytes(charset);
            if (head.length >= mark.length && Arrays.equals(head, 0, mark.length, mark, 0, mark.length)) {
                return Optional.of(new Encoding(charset, mark.length, false));
            }
        }
        return Optional.empty();
    }

    /** UTF-16 with no mark shows in the zero half of each ASCII character. */
    private static Supplier<Optional<Encoding>> byZeros(byte[] head) {
        int[] zeros = new int[2];
        for (int at = 0; at < head.length; at++) {
            zeros[at % 2] += head[at] == 0 ? 1 : 0;
        }
        int most = Math.max(zeros[0], zeros[1]);
        boolean wide = most > head.length / 10 && Math.min(zeros[0], zeros[1]) <= most / 10;
        Charset charset = zeros[1] > zeros[0] ? StandardCharsets.UTF_16LE : StandardCharsets.UTF_16BE;
        return () -> wide ? Optional.of(new Encoding(charset, 0, false)) : Optional.empty();
    }

    private static Encoding byContent(byte[] sample) {
        String asUtf8 = new String(sample, StandardCharsets.UTF_8);
        long invalid = asUtf8.chars()
                .limit(Math.max(0, asUtf8.length() - 1))
                .filter(c -> c == 0xFFFD)
                .count();
        long valid = asUtf8.chars().filter(c -> c > 0x7F && c != 0xFFFD).count();
        int high = 0;
        int runs = 0;
        int junk = 0;
        for (int at = 0; at < sample.length; at++) {
            high += sample[at] < 0 ? 1 : 0;
            runs += sample[at] < 0 && (at == 0 || sample[at - 1] >= 0) ? 1 : 0;
            junk += sample[at] == -1 || sample[at] == -2 ? 1 : 0;
        }
        // 0xFE and 0xFF are rare letters but common damage.
        if (valid >= invalid || junk * 3 >= high) {
            return UTF_8;
        }
        return new Encoding(high > 2 * runs ? otherScript(sample) : Charset.forName("windows-1252"), 0, true);
    }

    private static Charset otherScript(byte[] sample) {
        CharsetMatch match = new CharsetDetector().setText(sample).detect();
        boolean known = match != null && Charset.isSupported(match.getName());
        return known ? Charset.forName(match.getName()) : StandardCharsets.UTF_8;
    }

    private static boolean isAscii(byte[] block) {
        for (byte next : block) {
            if (next < 0) {
                return false;
            }
        }
        return true;
    }
}
