package dev.memwarden.engine.text;

import dev.memwarden.engine.VaultException;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** Rules for untrusted text that every output shares. */
public final class Texts {
    private static final int ZERO_WIDTH_JOINER = 0x200D;

    private Texts() {}

    /** Shows zero-width, direction, tag and control characters as {@code [U+202E]}. Tabs and line breaks stay. */
    public static String visible(String text) {
        StringBuilder shown = new StringBuilder(text.length());
        int previous = 0;
        for (int at = 0; at < text.length(); ) {
            int point = text.codePointAt(at);
            at += Character.charCount(point);
            boolean endsLine = point == '\r' && text.startsWith("\n", at);
            if (isHidden(point, previous) && !endsLine) {
                shown.append(String.format(Locale.ROOT, "[U+%04X]", point));
            } else if (!endsLine) {
                shown.appendCodePoint(point);
            }
            previous = point;
        }
        return shown.toString();
    }

    /** The start of the text on one line, {@link #visible} and at most that many characters long. */
    public static String line(String text, int maxLength) {
        String start = head(text, (int) Math.min(text.length(), 4L * maxLength));
        String flat = visible(start).replaceAll("\\s+", " ").strip();
        boolean whole = start.length() == text.length() && flat.length() <= maxLength;
        return whole ? flat : head(flat, maxLength - 1) + "…";
    }

    /** At most the first {@code maxLength} UTF-16 units, never cut inside a surrogate pair. */
    public static String head(String text, int maxLength) {
        if (text.length() <= maxLength) {
            return text;
        }
        boolean splitsPair = maxLength > 0 && Character.isHighSurrogate(text.charAt(maxLength - 1));
        return text.substring(0, splitsPair ? maxLength - 1 : maxLength);
    }

    /** Whether the text survives UTF-8: it holds no half of a surrogate pair. */
    public static boolean isWellFormed(String text) {
        for (int at = 0; at < text.length(); at++) {
            char unit = text.charAt(at);
            if (Character.isSurrogate(unit) && Character.charCount(text.codePointAt(at++)) == 1) {
                return false;
            }
        }
        return true;
    }

    /** A constant as it is written in files, JSON and the database: {@code SERVED_BEFORE} is served_before. */
    public static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** The constant for a {@link #word}, in any letter case. */
    public static <E extends Enum<E>> E constant(Class<E> type, String word) {
        try {
            return Enum.valueOf(type, word.strip().toUpperCase(Locale.ROOT).replace('-', '_'));
        } catch (IllegalArgumentException e) {
            String choices =
                    Arrays.stream(type.getEnumConstants()).map(Texts::word).collect(Collectors.joining(", "));
            throw VaultException.badInput("Expected one of: " + choices + ".");
        }
    }

    /** "1 memory", "2,760 memories". */
    public static String count(long number, String one, String many) {
        return String.format(Locale.ROOT, "%,d %s", number, number == 1 ? one : many);
    }

    /** Whether the character takes no room on a screen: a format character, a filler, a variation selector or a tag. */
    public static boolean isInvisible(int point) {
        return point >= 0xAD
                && (Character.getType(point) == Character.FORMAT
                        || point == 0x034F
                        || point == 0x3164
                        || (point >= 0xFE00 && point <= 0xFE0F)
                        || (point >= 0xE0000 && point <= 0xE01EF));
    }

    private static boolean isHidden(int point, int previous) {
        if (point == '\n' || point == '\t') {
            return false;
        }
        boolean afterEmoji = previous == 0xFE0F
                || Character.getType(previous) == Character.OTHER_SYMBOL
                || (previous >= 0x1F300 && previous <= 0x1FAFF);
        if (point == ZERO_WIDTH_JOINER && afterEmoji) {
            return false;
        }
        if (point >= 0xFE00 && point <= 0xFE0F) {
            return point < 0xFE0E || (previous >= 0xFE00 && previous <= 0xFE0F);
        }
        return switch (Character.getType(point)) {
            case Character.CONTROL, Character.SURROGATE, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR ->
                true;
            default -> isInvisible(point) || (point >= 0xE0000 && point <= 0xE0FFF) || isBlankLetter(point);
        };
    }

    private static boolean isBlankLetter(int point) {
        return point == 0x115F || point == 0x1160 || point == 0xFFA0;
    }
}
