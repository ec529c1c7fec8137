package dev.memwarden.engine.personal.subject;

import java.io.ByteArrayOutputStream;
import java.net.URLDecoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/**
 * Text with JSON escapes, escaped bytes, percent-encoding and HTML entities decoded, however they are nested, and
 * without a terminal's colours.
 *
 * @param origins for each character and for the end, where it starts in the original; null if nothing was decoded
 */
record Unescaped(String text, int @Nullable [] origins) {
    private static final Pattern ESCAPE = Pattern.compile("\\\\{1,8}+(?:u[0-9a-fA-F]{4}|[nrt\"/])"
            + "|\\\\{1,8}+(?:x1[bB]|033)|\u001B\\[[0-9;]{0,24}+[mK]"
            + "|(?:\\\\{1,8}+(?:x[89a-fA-F]\\p{XDigit}|[23][0-7]{2})){2,60}+"
            + "|%[cCdD]\\p{XDigit}%\\p{XDigit}{2}|%[eE]\\p{XDigit}(?:%\\p{XDigit}{2}){2}"
            + "|%[fF]\\p{XDigit}(?:%\\p{XDigit}{2}){3}|%\\p{XDigit}{2}|&#?\\w{1,8}+;");
    private static final int DEEPEST_NESTING = 3;

    static Unescaped of(String original) {
        Unescaped current = new Unescaped(original, null);
        for (int depth = 0; depth < DEEPEST_NESTING; depth++) {
            Matcher escape = ESCAPE.matcher(current.text);
            if (!current.findEscape(escape, 0)) {
                break;
            }
            current = current.decodedOnce(escape);
        }
        return current;
    }

    int origin(int index) {
        return origins == null ? index : origins[index];
    }

    /** Tries the pattern only where an escape can start, which is many times faster than letting it search. */
    private boolean findEscape(Matcher escape, int from) {
        for (int at = from; at < text.length(); at++) {
            char unit = text.charAt(at);
            if ((unit == '\\' || unit == '%' || unit == '&' || unit == '\u001B')
                    && escape.region(at, text.length()).lookingAt()) {
                return true;
            }
        }
        return false;
    }

    private Unescaped decodedOnce(Matcher escape) {
        StringBuilder decoded = new StringBuilder(text.length());
        int[] starts = new int[text.length() + 1];
        int at = 0;
        while (at < text.length()) {
            boolean found = findEscape(escape, at);
            for (int plainEnd = found ? escape.start() : text.length(); at < plainEnd; at++) {
                starts[decoded.length()] = origin(at);
                decoded.append(text.charAt(at));
            }
            if (found) {
                String value = decode(escape.group());
                Arrays.fill(starts, decoded.length(), decoded.length() + value.length(), origin(at));
                decoded.append(value);
                at = escape.end();
            }
        }
        starts[decoded.length()] = origin(text.length());
        return new Unescaped(decoded.toString(), starts);
    }

    private static String decode(String escape) {
        if (escape.charAt(0) == '%') {
            // A lone byte above 127 is Latin-1, which older software writes.
            return URLDecoder.decode(
                    escape, escape.length() == 3 ? StandardCharsets.ISO_8859_1 : StandardCharsets.UTF_8);
        }
        if (escape.charAt(0) == '&') {
            return entity(escape);
        }
        if (escape.charAt(0) == '\u001B') {
            return "";
        }
        String code = escape.substring(escape.lastIndexOf('\\') + 1);
        return switch (code) {
            case "n", "r" -> "\n";
            case "t" -> " ";
            case "\"", "/" -> code;
            default ->
                code.startsWith("u") ? String.valueOf((char) Integer.parseInt(code.substring(1), 16)) : bytes(escape);
        };
    }

    /** UTF-8 as Python, C and Git print it: in hexadecimal or in octal. */
    private static String bytes(String escapes) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        Arrays.stream(escapes.split("\\\\+"))
                .filter(code -> !code.isEmpty())
                .forEach(code -> bytes.write(
                        code.startsWith("x") ? Integer.parseInt(code.substring(1), 16) : Integer.parseInt(code, 8)));
        return bytes.toString(StandardCharsets.UTF_8);
    }

    private static String entity(String escape) {
        try {
            return escape.equals("&apos;") ? "'" : StringEscapeUtils.unescapeHtml4(escape);
        } catch (IllegalArgumentException pastUnicode) {
            return " ";
        }
    }
}
