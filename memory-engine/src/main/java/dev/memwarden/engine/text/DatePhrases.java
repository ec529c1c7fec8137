package dev.memwarden.engine.text;

import java.time.DateTimeException;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.Month;
import java.time.ZoneOffset;
import java.time.temporal.TemporalAdjusters;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Finds the dates in English text and resolves them against the moment at which it was said. Days are UTC days, weeks
 * start on Monday, seasons are the northern ones, and a date with no year is the latest one that is not in the future.
 */
public final class DatePhrases {
    /** A phrase, in UTF-16 units with the end exclusive, and the time that it stands for. */
    public record Mention(int start, int end, DateRange range) {}

    /** A form is looked for only in a text that has one of its cues, which spares most texts most patterns. */
    private record Form(List<String> cues, Pattern pattern, BiFunction<Matcher, LocalDate, DateRange> resolver) {}

    private static final String MONTH = "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?"
            + "|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)";
    private static final String WEEKDAY = "(mon|tues?|wed(?:nes)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?";
    private static final String SEASON = "(spring|summer|autumn|fall|winter)";
    private static final String YEAR = "((?:19|20)\\d\\d)";
    private static final String DAY = "(\\d{1,2})(?:st|nd|rd|th)?";
    private static final String UNIT = "(day|weekend|week|month|year)s?";
    private static final String WHICH = "(last|this past|this|next)";
    private static final String AMOUNT = "(\\d{1,3}|(?:a )?couple(?: of)?|(?:a )?few|several|an?"
            + "|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)";
    private static final List<String> NUMBERS =
            List.of("one two three four five six seven eight nine ten eleven twelve".split(" "));
    private static final int VAGUE_FEW = 3;
    private static final String DIGITS = "0 1 2 3 4 5 6 7 8 9";
    private static final String WHICH_CUES = "last this next";
    private static final String MONTH_CUES = "jan feb mar apr may jun jul aug sep oct nov dec";

    /** The more specific forms come first, and take their text away from the later ones. */
    private static final List<Form> FORMS = List.of(
            form(
                    DIGITS,
                    YEAR + "[-/](\\d\\d?)[-/](\\d\\d?)(?:T[\\d:.]{1,18}Z?)?",
                    (m, today) -> DateRange.day(LocalDate.of(number(m, 1), number(m, 2), number(m, 3)))),
            form(DIGITS, DAY + " (?:of )?" + MONTH + "(?:,? ?" + YEAR + ")?", (m, today) -> day(m, 2, 1, today)),
            form(DIGITS, MONTH + "\\.? " + DAY + "(?:,? ?" + YEAR + ")?", (m, today) -> day(m, 1, 2, today)),
            form(
                    DIGITS,
                    MONTH + ",? (?:of )?" + YEAR,
                    (m, today) -> months(LocalDate.of(number(m, 2), month(m, 1), 1), 1)),
            form(
                    DIGITS,
                    SEASON + " (?:of )?" + YEAR,
                    (m, today) -> months(LocalDate.of(number(m, 2), season(m, 1), 1), 3)),
            form("yesterday", "(?:the )?day before yesterday", (m, today) -> DateRange.day(today.minusDays(2))),
            form("yesterday night", "yesterday|last night", (m, today) -> DateRange.day(today.minusDays(1))),
            form(
                    "today tonight this",
                    "today|tonight|this (?:morning|afternoon|evening)",
                    (m, today) -> DateRange.day(today)),
            form("tomorrow", "tomorrow", (m, today) -> DateRange.day(today.plusDays(1))),
            form("other", "the other day", (m, today) -> DateRange.of(today.minusDays(7), today)),
            form("ago back", AMOUNT + " " + UNIT + " (?:ago|back)", DatePhrases::ago),
            form(WHICH_CUES, WHICH + " " + UNIT, (m, today) -> unit(word(m, 2), today, step(m))),
            form("weekend", "over the weekend", (m, today) -> unit("weekend", today, -1)),
            form(WHICH_CUES, WHICH + " " + WEEKDAY, DatePhrases::weekday),
            form("day", "(on|since) " + WEEKDAY + "(?<=day)", DatePhrases::weekday),
            form(WHICH_CUES, WHICH + " " + SEASON, (m, today) -> yearly(season(m, 2), 3, word(m, 1), today)),
            form(
                    MONTH_CUES,
                    "(in|since|during|last|next) " + MONTH,
                    (m, today) -> yearly(month(m, 2), 1, word(m, 1), today)),
            form(
                    DIGITS,
                    "(?:in|since|during|of|from|until|before|after) " + YEAR,
                    (m, today) -> months(LocalDate.of(number(m, 1), 1, 1), 12)));

    private static final Pattern DURATION =
            compile("for (?:about |over |almost |the (?:last|past) )?" + AMOUNT + " " + UNIT);

    private DatePhrases() {}

    /** Every date in the text, in order. Takes linear time. */
    public static List<Mention> find(String text, Instant saidAt) {
        LocalDate today = LocalDate.ofInstant(saidAt, ZoneOffset.UTC);
        List<Mention> mentions = new ArrayList<>();
        BitSet taken = new BitSet();
        String lower = text.toLowerCase(Locale.ROOT);
        for (Form form : FORMS) {
            if (form.cues().stream().noneMatch(lower::contains)) {
                continue;
            }
            Matcher match = form.pattern().matcher(text);
            while (match.find()) {
                if (taken.get(match.start(), match.end()).isEmpty()) {
                    taken.set(match.start(), match.end());
                    resolve(form, match, today).ifPresent(mentions::add);
                }
            }
        }
        mentions.sort(Comparator.comparingInt(Mention::start));
        return mentions;
    }

    /** When something began that has gone on "for three years". */
    public static Optional<Mention> startOfDuration(String text, Instant saidAt) {
        Matcher match = DURATION.matcher(text);
        return match.find()
                ? Optional.of(new Mention(
                        match.start(), match.end(), ago(match, LocalDate.ofInstant(saidAt, ZoneOffset.UTC))))
                : Optional.empty();
    }

    private static Optional<Mention> resolve(Form form, Matcher match, LocalDate today) {
        try {
            return Optional.of(
                    new Mention(match.start(), match.end(), form.resolver().apply(match, today)));
        } catch (DateTimeException noSuchDay) {
            return Optional.empty();
        }
    }

    private static DateRange day(Matcher match, int monthGroup, int dayGroup, LocalDate today) {
        int year = match.group(3) == null ? today.getYear() : number(match, 3);
        LocalDate day = LocalDate.of(year, month(match, monthGroup), number(match, dayGroup));
        return DateRange.day(match.group(3) == null && day.isAfter(today) ? day.minusYears(1) : day);
    }

    private static DateRange ago(Matcher match, LocalDate today) {
        String amount = word(match, 1);
        String unit = word(match, 2);
        if (amount.contains("few") || amount.equals("several")) {
            return new DateRange(
                    unit(unit, today, -VAGUE_FEW - 1).from(),
                    unit(unit, today, -VAGUE_FEW + 1).to());
        }
        int count = Character.isDigit(amount.charAt(0))
                ? Integer.parseInt(amount)
                : amount.contains("couple") ? 2 : Math.max(1, NUMBERS.indexOf(amount) + 1);
        return unit(unit, today, -count);
    }

    /** The calendar day, week, weekend, month or year that lies so many steps from today's. */
    private static DateRange unit(String unit, LocalDate today, int steps) {
        LocalDate monday = today.with(DayOfWeek.MONDAY).plusWeeks(steps);
        return switch (unit) {
            case "day" -> DateRange.day(today.plusDays(steps));
            case "week" -> DateRange.of(monday, monday.plusWeeks(1));
            case "weekend" -> DateRange.of(monday.plusDays(5), monday.plusWeeks(1));
            case "month" -> months(today.withDayOfMonth(1).plusMonths(steps), 1);
            default -> months(today.withDayOfYear(1).plusYears(steps), 12);
        };
    }

    private static DateRange weekday(Matcher match, LocalDate today) {
        DayOfWeek day = named(DayOfWeek.values(), word(match, 2));
        return DateRange.day(
                switch (word(match, 1)) {
                    case "next" -> today.with(TemporalAdjusters.next(day));
                    case "this" -> today.with(day);
                    case "on" -> today.with(TemporalAdjusters.previousOrSame(day));
                    default -> today.with(TemporalAdjusters.previous(day));
                });
    }

    /** A month or a season: the last that is over, the next to start, or else the latest to have started. */
    private static DateRange yearly(Month first, int length, String which, LocalDate today) {
        LocalDate start = LocalDate.of(today.getYear(), first, 1);
        LocalDate started = start.isAfter(today) ? start.minusYears(1) : start;
        boolean running = started.plusMonths(length).isAfter(today);
        return months(
                switch (which) {
                    case "next" -> started.plusYears(1);
                    case "this" -> running ? started : start;
                    case "last", "this past" -> running ? started.minusYears(1) : started;
                    default -> started;
                },
                length);
    }

    private static DateRange months(LocalDate first, int count) {
        return DateRange.of(first, first.plusMonths(count));
    }

    private static int step(Matcher match) {
        return switch (word(match, 1)) {
            case "this" -> 0;
            case "next" -> 1;
            default -> -1;
        };
    }

    private static Month season(Matcher match, int group) {
        return switch (word(match, group)) {
            case "spring" -> Month.MARCH;
            case "summer" -> Month.JUNE;
            case "winter" -> Month.DECEMBER;
            default -> Month.SEPTEMBER;
        };
    }

    private static Month month(Matcher match, int group) {
        return named(Month.values(), word(match, group));
    }

    private static <E extends Enum<E>> E named(E[] constants, String start) {
        return Arrays.stream(constants)
                .filter(constant -> Texts.word(constant).startsWith(start))
                .findFirst()
                .orElseThrow();
    }

    private static int number(Matcher match, int group) {
        return Integer.parseInt(match.group(group));
    }

    private static String word(Matcher match, int group) {
        return match.group(group).toLowerCase(Locale.ROOT);
    }

    private static Form form(String cues, String regex, BiFunction<Matcher, LocalDate, DateRange> resolver) {
        return new Form(List.of(cues.split(" ")), compile(regex), resolver);
    }

    private static Pattern compile(String regex) {
        return Pattern.compile("\\b(?:" + regex + ")\\b", Pattern.CASE_INSENSITIVE);
    }
}
