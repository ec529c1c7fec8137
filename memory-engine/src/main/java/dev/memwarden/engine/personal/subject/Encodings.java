package dev.memwarden.engine.personal.subject;

import java.io.ByteArrayOutputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Undoes Base64, MIME, wrongly decoded letters and disguised e-mail addresses. Each could spoil other text, so it is an extra reading. */
public final class Encodings {
    /** What a part of a text stands for. */
    public record Reading(int start, int end, String text) {}

    private static final Charset WESTERN = Charset.forName("windows-1252");
    private static final Pattern BASE64 = Pattern.compile("(?:[\\w+/-]{60,}+\\r?\\n(?=[\\w+/-]))*+[\\w+/-]++={0,2}");
    private static final int SHORTEST_BASE64 = 12;
    private static final Pattern ENCODED_WORD =
            Pattern.compile("=\\?([\\w-]{1,30}+)\\?([bBqQ])\\?([^?\\s]{0,400}+)\\?=(?:\\s{1,8}(?==\\?))?");
    private static final Pattern QUOTED = Pattern.compile("=([0-9A-F]{2})|=\\r?\\n");
    private static final Pattern MISDECODED =
            Pattern.compile("[\\u00C2-\\u00ED][\\u0080-\\u00BF\\u0152-\\u02DC\\u2013-\\u2122]");
    private static final List<String> DOT_WORDS =
            List.of("dot", "punkt", "point", "punto", "ponto", "punt", "kropka", "tečka", "piste", "nokta", "точка");
    private static final String DOT_WORD = String.join("|", DOT_WORDS);
    private static final String DOT =
            "(?:\\.| ?[\\[({<] ?(?:" + DOT_WORD + "|\\.) ?[\\])}>] ?| (?:" + DOT_WORD + "|\\.) )";
    private static final String AT =
            "(?:at|ät|@|a|arobase|arroba|chiocciola|małpa|malpa|apenstaartje|zavináč|snabel-a|kukac|собака)";
    private static final Pattern SIGN = Pattern.compile(
            "(?iu)(?: ?[\\[({<_] ?" + AT + " ?[\\])}>_] ?| (?!a )" + AT + " |@)(?=[\\w-]{1,63}+" + DOT + "\\w)");
    private static final Pattern MAILBOX =
            Pattern.compile("(?iu)(?<![\\w+-])[\\w+-]{1,64}+(?:" + DOT + "[\\w+-]{1,64}+){0,4}+$");
    private static final Pattern DOMAIN = Pattern.compile("(?iu)[\\w-]{1,63}+(?:" + DOT + "[\\w-]{1,63}+){1,4}+");
    private static final Pattern DOTS = Pattern.compile("(?iu)" + DOT);
    private static final int MAILBOX_REACH = 100;
    private static final int DEEPEST = 2;

    private final String text;
    private final List<Reading> readings = new ArrayList<>();

    private Encodings(String text) {
        this.text = text;
    }

    public static List<Reading> in(String text) {
        return in(text, 1);
    }

    private static List<Reading> in(String text, int depth) {
        Encodings encodings = new Encodings(text);
        encodings.readBase64();
        encodings.readAddresses();
        encodings.readLines();
        List<Reading> all = encodings.readings;
        for (Reading outer : depth < DEEPEST ? List.copyOf(all) : List.<Reading>of()) {
            in(outer.text, depth + 1).forEach(inner -> all.add(new Reading(outer.start, outer.end, inner.text)));
        }
        return all;
    }

    private void readBase64() {
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = start;
            while (end < text.length() && isBase64(text.charAt(end))) {
                end++;
            }
            Matcher run = end - start >= SHORTEST_BASE64
                            && text.substring(start + 1, end).chars().anyMatch(Character::isUpperCase)
                    ? BASE64.matcher(text).region(start, text.length())
                    : null;
            if (run != null && run.lookingAt()) {
                end = run.end();
                byte[] bytes = base64(run.group());
                String decoded = new String(bytes, StandardCharsets.UTF_8);
                if (decoded.chars().filter(unit -> unit == '\uFFFD').count() * 10 <= bytes.length) {
                    readings.add(new Reading(start, end, decoded));
                }
            }
        }
    }

    private void readAddresses() {
        if (!mayHoldDomain()) {
            return;
        }
        Matcher sign = SIGN.matcher(text).useTransparentBounds(true);
        for (int at = 1; at < text.length(); at++) {
            if (mayStartSign(at) && sign.region(at, text.length()).lookingAt()) {
                Matcher mailbox = MAILBOX.matcher(text).region(Math.max(0, at - MAILBOX_REACH), at);
                Matcher domain = DOMAIN.matcher(text).region(sign.end(), text.length());
                if (mailbox.find() && domain.lookingAt()) {
                    add(
                            mailbox.start(),
                            domain.end(),
                            DOTS.matcher(mailbox.group() + "@" + domain.group()).replaceAll("."));
                }
                at = sign.end();
            }
        }
    }

    /** Whether a full stop stands within a word or apart, or a word for one is there. */
    private boolean mayHoldDomain() {
        for (int dot = text.indexOf('.', 1); dot >= 0 && dot + 1 < text.length(); dot = text.indexOf('.', dot + 1)) {
            if (Character.isLetterOrDigit(text.charAt(dot + 1)) || " [({<".indexOf(text.charAt(dot - 1)) >= 0) {
                return true;
            }
        }
        return DOT_WORDS.stream().anyMatch(text.toLowerCase(Locale.ROOT)::contains);
    }

    /** Spares the pattern most of the spaces in a text. */
    private boolean mayStartSign(int at) {
        char unit = text.charAt(at);
        return unit == ' '
                ? at + 1 < text.length() && "aAä@cmzskс[({<_".indexOf(text.charAt(at + 1)) >= 0
                : "@[({<_".indexOf(unit) >= 0;
    }

    private void readLines() {
        boolean mime = text.indexOf('=') >= 0;
        if (!mime && text.chars().noneMatch(unit -> unit >= 0xC2 && unit <= 0xED)) {
            return;
        }
        for (int start = 0, end; start < text.length(); start = end + 1) {
            end = endOfLine(start);
            String line = text.substring(start, end);
            if (mime && ENCODED_WORD.matcher(line).find()) {
                add(
                        start,
                        end,
                        ENCODED_WORD.matcher(line).replaceAll(word -> Matcher.quoteReplacement(decodeWord(word))));
            } else if (mime && QUOTED.matcher(line).find()) {
                byte[] bytes = unquoted(line);
                String decoded = new String(bytes, StandardCharsets.UTF_8);
                add(start, end, decoded.indexOf('\uFFFD') < 0 ? decoded : new String(bytes, WESTERN));
            }
            if (MISDECODED.matcher(line).find()) {
                add(start, end, new String(asRead(line), StandardCharsets.UTF_8));
            }
        }
    }

    /** A line goes on after an equals sign, which is how MIME wraps it. */
    private int endOfLine(int start) {
        int end = text.indexOf('\n', start);
        while (end >= 0 && (text.startsWith("=", end - 1) || text.startsWith("=\r", end - 2))) {
            end = text.indexOf('\n', end + 1);
        }
        return end < 0 ? text.length() : end;
    }

    private void add(int start, int end, String decoded) {
        if (decoded.length() != end - start || !text.startsWith(decoded, start)) {
            readings.add(new Reading(start, end, decoded));
        }
    }

    private static String decodeWord(MatchResult word) {
        byte[] bytes = word.group(2).equalsIgnoreCase("b")
                ? base64(word.group(3))
                : unquoted(word.group(3).replace('_', ' '));
        boolean known = Character.isLetter(word.group(1).charAt(0)) && Charset.isSupported(word.group(1));
        return new String(bytes, known ? Charset.forName(word.group(1)) : StandardCharsets.UTF_8);
    }

    private static byte[] base64(String run) {
        String digits = run.replace('-', '+').replace('_', '/').replaceAll("[^A-Za-z0-9+/]", "");
        return Base64.getDecoder().decode(digits.length() % 4 == 1 ? digits.substring(0, digits.length() - 1) : digits);
    }

    private static byte[] unquoted(String line) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        int at = 0;
        for (Matcher code = QUOTED.matcher(line); code.find(); at = code.end()) {
            bytes.writeBytes(line.substring(at, code.start()).getBytes(StandardCharsets.UTF_8));
            if (code.group(1) != null) {
                bytes.write(HexFormat.fromHexDigits(code.group(1)));
            }
        }
        bytes.writeBytes(line.substring(at).getBytes(StandardCharsets.UTF_8));
        return bytes.toByteArray();
    }

    /** The bytes of UTF-8 that was read as Western text, as in "MÃ¼ller". */
    private static byte[] asRead(String line) {
        byte[] bytes = new byte[line.length()];
        for (int at = 0; at < bytes.length; at++) {
            char unit = line.charAt(at);
            bytes[at] = unit < 256 ? (byte) unit : String.valueOf(unit).getBytes(WESTERN)[0];
        }
        return bytes;
    }

    private static boolean isBase64(char unit) {
        return ((unit >= 'a' && unit <= 'z')
                || (unit >= 'A' && unit <= 'Z')
                || (unit >= '0' && unit <= '9')
                || unit == '+'
                || unit == '/'
                || unit == '-'
                || unit == '_');
    }
}
