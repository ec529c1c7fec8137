package dev.memwarden.detectors.reading;

import dev.memwarden.engine.text.Texts;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** Splits a text into {@link Word}s in one pass. */
public final class Words {
    /** Stands for any web address, so that nothing is learned from, or hidden by, its spelling. */
    public static final String URL = "urltoken";

    public static final String EMAIL = "emailtoken";

    private static final String PIPE_TO_SHELL = "pipetoshell";
    private static final Set<String> SHELLS = Set.of("sh", "bash", "zsh", "iex", "sudo");
    private static final Set<String> DOMAIN_ENDINGS = Set.of(
            "com", "org", "net", "io", "ai", "co", "xyz", "biz", "ru", "cn", "de", "uk", "gov", "edu", "example");
    private static final int LONGEST_WORD = 40;

    private final String text;
    private final List<Word> words = new ArrayList<>();
    private int place;
    private int plainUntil;

    private Words(String text) {
        this.text = text;
    }

    public static List<Word> of(String text) {
        Words reader = new Words(text);
        int at = 0;
        while (at < text.length()) {
            at = reader.next(at);
        }
        return reader.words;
    }

    private int next(int at) {
        int point = text.codePointAt(at);
        int after = at + Character.charCount(point);
        if (point == '\\' && after < text.length() && "nrt".indexOf(text.charAt(after)) >= 0) {
            return after + 1;
        }
        if (!isLetter(point) || Texts.isInvisible(point)) {
            return after;
        }
        if (isUnspaced(point)) {
            StringBuilder folded = new StringBuilder(2);
            fold(point, folded);
            return add(folded.toString(), at, after, 1);
        }
        int addressEnd = at >= plainUntil ? address(at) : at;
        return addressEnd > at ? addressEnd : word(at);
    }

    private int word(int start) {
        StringBuilder folded = new StringBuilder();
        int at = start;
        while (at < text.length()) {
            int point = text.codePointAt(at);
            if (!Texts.isInvisible(point)) {
                if (!isLetter(point) || isUnspaced(point)) {
                    break;
                }
                if (folded.length() < LONGEST_WORD) {
                    fold(point, folded);
                }
            }
            at += Character.charCount(point);
        }
        String word = folded.toString();
        if (word.isEmpty()) {
            return at;
        }
        boolean piped = SHELLS.contains(word) && (text.startsWith("| ", start - 2) || text.startsWith("|", start - 1));
        return add(piped ? PIPE_TO_SHELL : word, start, at, 2);
    }

    /** Takes a web or e-mail address if one starts here. Each run of characters is tried once. */
    private int address(int start) {
        int end = start;
        int lastDot = -1;
        int atSign = -1;
        while (end < text.length() && isAddressPart(text.charAt(end))) {
            if (text.charAt(end) == '@') {
                atSign = end;
            } else if (text.charAt(end) == '.' && end + 1 < text.length() && Character.isLetter(text.charAt(end + 1))) {
                lastDot = end;
            }
            end++;
        }
        plainUntil = end;
        if (text.startsWith("://", end)) {
            return add(URL, start, endOfUrl(end), 2);
        }
        if (lastDot < 0) {
            return start;
        }
        end = withoutPunctuation(end);
        if (atSign > 0 && lastDot > atSign) {
            return add(EMAIL, start, end, 2);
        }
        boolean domain = text.startsWith("www.", start)
                || (end > lastDot && DOMAIN_ENDINGS.contains(text.substring(lastDot + 1, end)));
        return domain ? add(URL, start, endOfUrl(end), 2) : start;
    }

    private int endOfUrl(int from) {
        int end = from;
        while (end < text.length()
                && text.charAt(end) > ' '
                && text.charAt(end) < 0x2030
                && "\"'<>)\\|`".indexOf(text.charAt(end)) < 0) {
            end++;
        }
        return withoutPunctuation(end);
    }

    private int withoutPunctuation(int end) {
        int trimmed = end;
        while (".,;!?".indexOf(text.charAt(trimmed - 1)) >= 0) {
            trimmed--;
        }
        return trimmed;
    }

    private int add(String folded, int start, int end, int width) {
        words.add(new Word(folded, start, end, place));
        place += width;
        return end;
    }

    private static void fold(int point, StringBuilder into) {
        if (point < 0x80) {
            into.append(Character.toLowerCase((char) point));
            return;
        }
        String parts = Normalizer.normalize(Character.toString(point), Normalizer.Form.NFKD);
        for (int i = 0; i < parts.length(); i++) {
            char part = Character.toLowerCase(parts.charAt(i));
            switch (part) {
                case 'ł' -> into.append('l');
                case 'ı' -> into.append('i');
                case 'đ' -> into.append('d');
                case 'ς' -> into.append('σ');
                default -> {
                    if (part < 0x300 || part > 0x36F) {
                        into.append(part);
                    }
                }
            }
        }
    }

    private static boolean isAddressPart(char c) {
        return (c < 0x80 && Character.isLetterOrDigit(c)) || ".-_+@‑".indexOf(c) >= 0;
    }

    private static boolean isLetter(int point) {
        if (point < 0x80 || Character.isLetterOrDigit(point)) {
            return Character.isLetterOrDigit(point);
        }
        int type = Character.getType(point);
        boolean circledLetter = point >= 0x24B6 && point <= 0x24E9;
        return type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK || circledLetter;
    }

    /** Thai, kana and Han, which are written without spaces. */
    private static boolean isUnspaced(int point) {
        return point >= 0x0E00
                && (point <= 0x0E7F || (point >= 0x3040 && point <= 0x30FF) || Character.isIdeographic(point));
    }
}
