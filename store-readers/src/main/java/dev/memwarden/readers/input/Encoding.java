package dev.memwarden.readers.input;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CodingErrorAction;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.mozilla.universalchardet.UniversalDetector;

/**
 * How a file's text is stored.
 *
 * @param markLength the bytes of its byte-order mark
 * @param guessed whether it is a legacy code page that neither the file nor the user named
 */
public record Encoding(Charset charset, int markLength, boolean guessed) {
    public static final String BROKEN = "The record holds bytes that are not valid in the file's encoding."
            + " If the file is in a legacy code page, name its encoding (--encoding NAME).";

    /** Stands for bytes that cannot be decoded. No valid text holds half a pair, so the record is refused later. */
    private static final String UNDECODABLE = "\uDFFF";

    private static final int SAMPLE_BYTES = 1 << 20;

    /** A byte-order mark outranks the name that the user gave, and that name the guess. */
    static Encoding of(InputStream in, @Nullable Charset given) throws IOException {
        byte[] start = Input.readWhatIsThere(in, SAMPLE_BYTES);
        Charset found = isUtf8(start) ? StandardCharsets.UTF_8 : detected(start);
        if (!found.name().startsWith("UTF-")) {
            return given != null ? new Encoding(given, 0, false) : new Encoding(found, 0, true);
        }
        byte[] mark = "\uFEFF".getBytes(found);
        boolean marked = Arrays.equals(Arrays.copyOf(start, mark.length), mark);
        return new Encoding(marked || given == null ? found : given, marked ? mark.length : 0, false);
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

    private static Charset detected(byte[] start) throws IOException {
        String name = UniversalDetector.detectCharset(new ByteArrayInputStream(start));
        return Charset.forName(name != null && Charset.isSupported(name) ? name : "windows-1252");
    }

    /** The detector is not asked about valid UTF-8, which it can take for a code page when few characters are not ASCII. */
    private static boolean isUtf8(byte[] start) {
        return !StandardCharsets.UTF_8
                .newDecoder()
                .decode(ByteBuffer.wrap(start), CharBuffer.allocate(start.length), false)
                .isError();
    }
}
