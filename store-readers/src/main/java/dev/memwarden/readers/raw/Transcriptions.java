package dev.memwarden.readers.raw;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.function.ObjIntConsumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Undoes what mail, word processors and wrong decoders do to a line. Each could spoil other text, so it is an extra reading. */
final class Transcriptions {
    private static final Charset WESTERN = Charset.forName("windows-1252");

    private static final Pattern LINE_END = Pattern.compile("\n(?<!=\n)(?<!=\r\n)");

    /** A byte in quoted-printable or in RTF, or a line break that only wraps. */
    private static final Pattern BYTE = Pattern.compile("=([89A-F][0-9A-F]|[23][0-9A-F])|\\\\'(\\p{XDigit}{2})|=\r?\n");

    /** Word and PowerPoint start a new run of text wherever its style or its spelling check changes, within words too. */
    private static final Pattern BETWEEN_RUNS = Pattern.compile(
            "</([wa]:|)t></\\1r>(?:<(?!/?\\1p[ >]|\\1t[ >]|/si>|\\1tab|\\1br)[^<>]{0,300}+>){1,40}+<\\1t(?: [^<>]{0,40}+)?>");

    private Transcriptions() {}

    /** Gives the bytes that a line stands for, with the line's number from 0. */
    static void each(String text, ObjIntConsumer<byte[]> reading) {
        if (Stream.of("=", "\\'", "t></").noneMatch(text::contains) && !isMisdecoded(text)) {
            return;
        }
        int number = 0;
        for (String line : LINE_END.splitAsStream(text).toList()) {
            if (BYTE.matcher(line).find()) {
                reading.accept(unquoted(line), number);
            }
            if (line.contains("t></") && BETWEEN_RUNS.matcher(line).find()) {
                reading.accept(BETWEEN_RUNS.matcher(line).replaceAll("").getBytes(UTF_8), number);
            }
            if (isMisdecoded(line)) {
                reading.accept(asRead(line), number);
            }
            number += 1 + (int) line.chars().filter(unit -> unit == '\n').count();
        }
    }

    private static byte[] unquoted(String line) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int at = 0;
        for (Matcher code = BYTE.matcher(line); code.find(); at = code.end()) {
            bytes.writeBytes(line.substring(at, code.start()).getBytes(UTF_8));
            String digits = code.group(1) != null ? code.group(1) : code.group(2);
            if (digits != null) {
                bytes.write(HexFormat.fromHexDigits(digits));
            }
        }
        bytes.writeBytes(line.substring(at).getBytes(UTF_8));
        return bytes.toByteArray();
    }

    /** Whether it looks like UTF-8 that was read as Western text and saved again, as in "MÃ¼ller". */
    private static boolean isMisdecoded(String text) {
        for (int at = 1; at < text.length(); at++) {
            char lead = text.charAt(at - 1);
            if (lead >= 0xC3 && lead <= 0xED && text.charAt(at) >= 0x80 && (byteOf(text.charAt(at)) & 0xC0) == 0x80) {
                return true;
            }
        }
        return false;
    }

    private static byte[] asRead(String line) {
        byte[] bytes = new byte[line.length()];
        for (int at = 0; at < bytes.length; at++) {
            bytes[at] = byteOf(line.charAt(at));
        }
        return bytes;
    }

    private static byte byteOf(char unit) {
        return unit < 256 ? (byte) unit : String.valueOf(unit).getBytes(WESTERN)[0];
    }
}
