package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.PublicHolidays;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import java.util.Set;

/** Works out when a request is due. Where a law can be read in two ways, it takes the earlier day. */
final class Deadlines {
    /** How soon after receipt proof of identity must be asked for. The laws say only "without undue delay". */
    static final int DAYS_TO_ASK_FOR_IDENTITY = 14;

    private static final int CCPA_DAYS = 45;
    private static final int CCPA_BUSINESS_DAYS_TO_OPT_OUT = 15;
    private static final int CCPA_BUSINESS_DAYS_TO_ACKNOWLEDGE = 10;
    private static final int FADP_DAYS = 30;
    private static final int LGPD_DAYS = 15;
    private static final int DAYS_TO_ACKNOWLEDGE_A_COMPLAINT = 30;

    /** Our own target: the law wants the outcome "without undue delay". */
    private static final int MONTHS_FOR_A_COMPLAINT = 3;

    private final String country;
    private final Set<LocalDate> furtherHolidays;
    private final LocalDate today;

    Deadlines(PrivacySettings settings, LocalDate today) {
        country = settings.country();
        furtherHolidays = settings.holidays();
        this.today = today;
    }

    /** While the clock is stopped, it is the deadline that an answer today would give. */
    Law.Deadline of(Request request) {
        Law law = request.intake().law();
        LocalDate end = end(request);
        return new Law.Deadline(end, law == Law.GDPR || law == Law.UK_GDPR ? workingDayFrom(end, law) : end);
    }

    /** The day by which receipt must be confirmed, where the law sets one. */
    Optional<LocalDate> acknowledgeBy(Request.Intake intake) {
        if (intake.right() == Right.COMPLAINT) {
            return Optional.of(
                    workingDayFrom(intake.received().plusDays(DAYS_TO_ACKNOWLEDGE_A_COMPLAINT), intake.law()));
        }
        return intake.law() == Law.CCPA && !intake.law().treatsAsOptOut(intake.right())
                ? Optional.of(businessDaysAfter(intake.received(), CCPA_BUSINESS_DAYS_TO_ACKNOWLEDGE))
                : Optional.empty();
    }

    private LocalDate end(Request request) {
        Request.Intake intake = request.intake();
        LocalDate received = intake.received();
        boolean extended = request.extension() != null && intake.law().allowsExtension(intake.right());
        if (intake.right() == Right.COMPLAINT) {
            return received.plusMonths(MONTHS_FOR_A_COMPLAINT);
        }
        return switch (intake.law()) {
            case GDPR, UK_GDPR -> endOfMonths(request, extended ? 3 : 1);
            case CCPA ->
                intake.law().treatsAsOptOut(intake.right())
                        ? businessDaysAfter(received, CCPA_BUSINESS_DAYS_TO_OPT_OUT)
                        : received.plusDays(extended ? 2L * CCPA_DAYS : CCPA_DAYS);
            case FADP ->
                extended
                        ? Optional.ofNullable(request.file().extendedTo()).orElse(received.plusDays(2L * FADP_DAYS))
                        : received.plusDays(FADP_DAYS);
            case LGPD -> received.plusDays(LGPD_DAYS);
        };
    }

    /** The EU leaves out the days of waiting for proof. The UK starts again when it arrives. */
    private LocalDate endOfMonths(Request request, int months) {
        Request.Intake intake = request.intake();
        LocalDate start = intake.received();
        long clarifying = 0;
        for (CaseFile.Pause pause : request.file().pauses()) {
            LocalDate answered = Optional.ofNullable(pause.answered())
                    .or(() -> Optional.ofNullable(request.closing()).map(Request.Closing::on))
                    .orElse(today);
            long waited = ChronoUnit.DAYS.between(pause.asked(), answered);
            if (!intake.law().waitsFor(pause.question(), intake.right())) {
                continue;
            }
            if (pause.question() == CaseFile.Question.CLARIFICATION) {
                clarifying += waited;
            } else if (intake.law() == Law.UK_GDPR) {
                start = answered;
                clarifying = 0;
            } else {
                start = start.plusDays(waited);
            }
        }
        return start.plusMonths(months).plusDays(clarifying);
    }

    private LocalDate businessDaysAfter(LocalDate first, int days) {
        LocalDate day = first;
        for (int count = 0; count < days; count++) {
            day = workingDayFrom(day.plusDays(1), Law.CCPA);
        }
        return day;
    }

    private LocalDate workingDayFrom(LocalDate first, Law law) {
        LocalDate day = first;
        while (day.getDayOfWeek().compareTo(DayOfWeek.SATURDAY) >= 0 || isHoliday(day, law)) {
            day = day.plusDays(1);
        }
        return day;
    }

    /** A German holiday gains no time under Californian or British law. */
    private boolean isHoliday(LocalDate day, Law law) {
        boolean counts =
                switch (law) {
                    case CCPA -> country.startsWith("US");
                    case UK_GDPR -> country.startsWith("GB");
                    default -> !country.isEmpty();
                };
        return furtherHolidays.contains(day) || (counts && PublicHolidays.includes(country, day));
    }
}
