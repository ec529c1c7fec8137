package dev.memwarden.readers.input;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.DateOrder;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Month;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.TextStyle;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a time in the spellings that programs and spreadsheets write. */
public final class Dates {
    /** Why a date that could be read either way is refused. */
    private static final int LONGEST = 80;

    private static final Pattern NUMBER = Pattern.compile("\\d{1,19}([.,]\\d{1,20})?([eE]\\+?\\d{1,2})?");
    private static final Pattern COMPACT =
            Pattern.compile("((?:19|20)\\d\\d)([01]\\d)([0-3]\\d)(?:T?(\\d\\d)(\\d\\d)(\\d\\d)(Z|[+-]\\d{4})?)?");
    private static final Pattern CLOCK = Pattern.compile(
            "(?:(?<=\\d)t|(?<![\\d:]))(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9})\\d*)?)? ?(?:([ap])\\.?m\\b\\.?)?"
                    + " ?(z\\b|(?:[a-z]{3,4} ?)?[+-]\\d{1,2}(?::?\\d\\d)?|(?:utc|gmt|[ecmp][sd]t|ces?t|bst|jst)\\b)?");
    private static final Pattern WORD = Pattern.compile("\\d+|\\p{L}+");
    private static final Set<String> FILLERS =
            Set.of("on", "at", "of", "st", "nd", "rd", "th", "de", "um", "uhr", "年", "月", "日");
    private static final Map<String, Integer> ZONE_HOURS = Map.ofEntries(
            Map.entry("est", -5),
            Map.entry("edt", -4),
            Map.entry("cst", -6),
            Map.entry("cdt", -5),
            Map.entry("mst", -7),
            Map.entry("mdt", -6),
            Map.entry("pst", -8),
            Map.entry("pdt", -7),
            Map.entry("cet", 1),
            Map.entry("cest", 2),
            Map.entry("bst", 1),
            Map.entry("jst", 9));
    private static final LocalDate SPREADSHEET_EPOCH = LocalDate.of(1899, 12, 30);

    private Dates() {}

    /** A time with no zone is taken as UTC. Throws {@link VaultException} if it is unreadable or ambiguous. */
    public static Instant parse(String text, DateOrder order) {
        return parse(text, order, ZoneOffset.UTC);
    }

    /** A time with no zone is taken to be in the given one. */
    public static Instant parse(String text, DateOrder order, ZoneId zone) {
        String value = text.replace('\u00A0', ' ').replace('\u202F', ' ').strip();
        try {
            Instant time = value.length() > LONGEST ? Instant.MIN : read(value, order, zone);
            int year = time.atOffset(ZoneOffset.UTC).getYear();
            if (year < 1 || year > 9999) {
                throw unreadable();
            }
            return time;
        } catch (DateTimeException | ArithmeticException | NumberFormatException e) {
            throw unreadable();
        }
    }

    /** The order that this date proves, as 25/12/2026 does; unknown if it proves none. */
    public static DateOrder orderShownBy(String text) {
        boolean dayFirst = isDate(text, DateOrder.DAY_FIRST);
        if (dayFirst == isDate(text, DateOrder.MONTH_FIRST)) {
            return DateOrder.UNKNOWN;
        }
        return dayFirst ? DateOrder.DAY_FIRST : DateOrder.MONTH_FIRST;
    }

    /** Whether {@link #parse} would take it. */
    public static boolean isDate(String text, DateOrder order) {
        try {
            parse(text, order);
            return true;
        } catch (VaultException e) {
            return false;
        }
    }

    /** A spreadsheet's count of days, to the second. */
    static LocalDateTime ofSerial(double days) {
        return SPREADSHEET_EPOCH.atStartOfDay().plusSeconds(Math.round(days * 86_400));
    }

    private static Instant read(String value, DateOrder order, ZoneId zone) {
        Matcher compact = COMPACT.matcher(value);
        if (compact.matches()) {
            String clock = compact.group(4) == null ? "" : " $4:$5:$6$7";
            return spelled(compact.replaceFirst("$1-$2-$3" + clock), order, zone);
        }
        return NUMBER.matcher(value).matches()
                ? counted(new BigDecimal(value.replace(',', '.')), zone)
                : spelled(value, order, zone);
    }

    /** Days in a spreadsheet, or seconds, milliseconds, microseconds or nanoseconds since 1970, by size. */
    private static Instant counted(BigDecimal count, ZoneId zone) {
        double size = count.doubleValue();
        if (size >= 20_000 && size < 80_000) {
            return ofSerial(size).atZone(zone).toInstant();
        }
        if (size < 1e8) {
            throw unreadable();
        }
        int shift = size < 1e11 ? 3 : size < 1e14 ? 0 : size < 1e17 ? -3 : -6;
        return Instant.ofEpochMilli(count.movePointRight(shift).toBigInteger().longValueExact());
    }

    private static Instant spelled(String value, DateOrder order, ZoneId zone) {
        String text = value.toLowerCase(Locale.ROOT).replaceFirst(" ?(\\[.*]|\\(.*\\))$", "");
        Matcher clock = CLOCK.matcher(text);
        if (!clock.find()) {
            return day(text, order).atStartOfDay(zone).toInstant();
        }
        LocalDate day = day(text.substring(0, clock.start()) + " " + text.substring(clock.end()), order);
        return day.atTime(time(clock))
                .atZone(clock.group(6) == null ? zone : offset(clock.group(6)))
                .toInstant();
    }

    private static LocalTime time(Matcher clock) {
        int hour = Integer.parseInt(clock.group(1));
        if (clock.group(5) != null && hour <= 12) {
            hour = hour % 12 + (clock.group(5).equals("p") ? 12 : 0);
        }
        int second = clock.group(3) == null ? 0 : Integer.parseInt(clock.group(3));
        int nanos = clock.group(4) == null ? 0 : Integer.parseInt((clock.group(4) + "00000000").substring(0, 9));
        return LocalTime.of(hour, Integer.parseInt(clock.group(2)), second, nanos);
    }

    private static ZoneOffset offset(String zone) {
        String signed = zone.replaceFirst("^[a-z ]+", "");
        if (signed.isEmpty()) {
            return ZoneOffset.ofHours(ZONE_HOURS.getOrDefault(zone, 0));
        }
        return ZoneOffset.of(signed.replaceFirst("^([+-])(\\d:)", "$10$2"));
    }

    private static LocalDate day(String text, DateOrder order) {
        List<String> numbers = new ArrayList<>();
        Integer month = null;
        for (Matcher words = WORD.matcher(text); words.find(); ) {
            String word = words.group();
            if (Character.isDigit(word.charAt(0))) {
                numbers.add(word);
            } else if (Names.MONTHS.containsKey(word)) {
                month = Names.MONTHS.get(word);
            } else if (!FILLERS.contains(word) && !Names.WEEKDAYS.contains(word)) {
                throw unreadable();
            }
        }
        if (numbers.size() != (month == null ? 3 : 2)) {
            throw unreadable();
        }
        int first = Integer.parseInt(numbers.get(0));
        int second = Integer.parseInt(numbers.get(1));
        if (numbers.get(0).length() == 4) {
            return month == null
                    ? LocalDate.of(first, second, Integer.parseInt(numbers.get(2)))
                    : LocalDate.of(first, month, second);
        }
        int year = year(numbers.get(numbers.size() - 1));
        if (month != null) {
            return LocalDate.of(year, month, first);
        }
        return isDayFirst(first, second, order, text)
                ? LocalDate.of(year, second, first)
                : LocalDate.of(year, first, second);
    }

    private static boolean isDayFirst(int first, int second, DateOrder order, String text) {
        if (order != DateOrder.UNKNOWN) {
            return order == DateOrder.DAY_FIRST;
        }
        if (first > 12 || second > 12 || first == second) {
            return first > 12;
        }
        // Wherever dates are written with dots, the day comes first.
        if (text.contains(".")) {
            return true;
        }
        throw VaultException.badInput(DateOrder.AMBIGUOUS);
    }

    private static int year(String digits) {
        int year = Integer.parseInt(digits);
        if (digits.length() != 2 && digits.length() != 4) {
            throw unreadable();
        }
        return digits.length() == 4 ? year : year + (year < 70 ? 2000 : 1900);
    }

    private static VaultException unreadable() {
        return VaultException.badInput("The time is not a date that exists, or not in a known spelling."
                + " Write it like 2026-03-01T09:30:00Z.");
    }

    /** Loaded only when a date has words in it, since locale data is slow to start. */
    private static final class Names {
        static final Map<String, Integer> MONTHS = new HashMap<>(Map.of("sept", 9, "mrz", 3, "mär", 3));
        static final Set<String> WEEKDAYS = new HashSet<>();

        static {
            for (String language : List.of("en", "de", "fr", "es", "it", "nl", "pt")) {
                Locale locale = Locale.forLanguageTag(language);
                for (TextStyle style : List.of(TextStyle.FULL, TextStyle.SHORT)) {
                    for (Month month : Month.values()) {
                        MONTHS.putIfAbsent(bare(month.getDisplayName(style, locale)), month.getValue());
                    }
                    for (DayOfWeek day : DayOfWeek.values()) {
                        WEEKDAYS.add(bare(day.getDisplayName(style, locale)));
                    }
                }
            }
        }

        private static String bare(String name) {
            return name.toLowerCase(Locale.ROOT).replace(".", "");
        }
    }
}
