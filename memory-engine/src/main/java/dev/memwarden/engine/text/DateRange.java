package dev.memwarden.engine.text;

import dev.memwarden.engine.VaultException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/** A stretch of calendar time in UTC, such as a day or a month. The end is exclusive. */
public record DateRange(Instant from, Instant to) {
    private static final DateTimeFormatter DAY = DateTimeFormatter.ofPattern("d MMMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter MONTH = DateTimeFormatter.ofPattern("MMMM uuuu", Locale.ENGLISH);

    public DateRange {
        if (!from.isBefore(to)) {
            throw VaultException.badInput("A range of dates must end after it starts.");
        }
    }

    /** From the start of one day to the start of another. */
    public static DateRange of(LocalDate from, LocalDate to) {
        return new DateRange(
                from.atStartOfDay(ZoneOffset.UTC).toInstant(),
                to.atStartOfDay(ZoneOffset.UTC).toInstant());
    }

    public static DateRange day(LocalDate day) {
        return of(day, day.plusDays(1));
    }

    /** "on 7 May 2023", "in May 2023", "in 2023" or "between 1 May 2023 and 7 May 2023". */
    public String inWords() {
        LocalDate first = LocalDate.ofInstant(from, ZoneOffset.UTC);
        LocalDate last = LocalDate.ofInstant(to.minusMillis(1), ZoneOffset.UTC);
        if (first.equals(last)) {
            return "on " + DAY.format(first);
        }
        if (first.getDayOfMonth() == 1 && first.plusMonths(1).equals(last.plusDays(1))) {
            return "in " + MONTH.format(first);
        }
        if (first.getDayOfYear() == 1 && first.plusYears(1).equals(last.plusDays(1))) {
            return "in " + first.getYear();
        }
        return "between " + DAY.format(first) + " and " + DAY.format(last);
    }
}
