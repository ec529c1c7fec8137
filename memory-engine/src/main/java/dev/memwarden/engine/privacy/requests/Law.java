package dev.memwarden.engine.privacy.requests;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Optional;
import java.util.Set;

/** The law under which a request is made, which sets its deadline. */
public enum Law {
    /** One calendar month, or three if extended, moved off weekends and public holidays. */
    GDPR,
    /** 45 calendar days, or 90 if extended, never moved. */
    CCPA;

    private static final int CCPA_DAYS = 45;
    private static final int CCPA_DAYS_TO_ACKNOWLEDGE = 10;

    /**
     * When an answer is due.
     *
     * @param plain the day that the period ends, on which warnings are based
     * @param due the same day or, under the GDPR, the next working day
     */
    public record Deadline(LocalDate plain, LocalDate due) {}

    /** The deadline of a request whose clock started on that day. */
    Deadline deadline(LocalDate start, boolean extended, Set<LocalDate> holidays) {
        if (this == CCPA) {
            LocalDate end = start.plusDays(extended ? 2L * CCPA_DAYS : CCPA_DAYS);
            return new Deadline(end, end);
        }
        LocalDate end = start.plusMonths(extended ? 3 : 1);
        return new Deadline(end, workingDayFrom(end, holidays));
    }

    /** The day by which receipt must be confirmed, where the law sets one. */
    Optional<LocalDate> acknowledgeBy(LocalDate received, Set<LocalDate> holidays) {
        LocalDate day = received;
        for (int count = 0; count < CCPA_DAYS_TO_ACKNOWLEDGE; count++) {
            day = workingDayFrom(day.plusDays(1), holidays);
        }
        return this == CCPA ? Optional.of(day) : Optional.empty();
    }

    private static LocalDate workingDayFrom(LocalDate first, Set<LocalDate> holidays) {
        LocalDate day = first;
        while (day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0 || holidays.contains(day)) {
            day = day.plusDays(1);
        }
        return day;
    }
}
