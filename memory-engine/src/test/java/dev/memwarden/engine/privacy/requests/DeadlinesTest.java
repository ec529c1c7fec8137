package dev.memwarden.engine.privacy.requests;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.PublicHolidays;
import dev.memwarden.engine.text.Json;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DeadlinesTest {
    private static final Deadlines CHRISTMAS_OFF =
            deadlines("", Set.of(LocalDate.of(2025, 12, 25), LocalDate.of(2025, 12, 26)));

    @ParameterizedTest
    @CsvSource({
        "2025-01-31, 2025-02-28, 2025-04-30, 2025-03-17, 2025-05-01",
        "2024-01-31, 2024-02-29, 2024-04-30, 2024-03-16, 2024-04-30",
        "2025-02-28, 2025-03-28, 2025-05-28, 2025-04-14, 2025-05-29",
        "2025-03-05, 2025-04-07, 2025-06-05, 2025-04-19, 2025-06-03",
        "2025-10-31, 2025-12-01, 2026-02-02, 2025-12-15, 2026-01-29",
        "2025-11-25, 2025-12-29, 2026-02-25, 2026-01-09, 2026-02-23"
    })
    void countsMonthsAndDays(
            LocalDate received, LocalDate month, LocalDate months, LocalDate days45, LocalDate days90) {
        Request europe = request(Law.GDPR, Right.ACCESS, received);
        Request california = request(Law.CCPA, Right.ACCESS, received);
        assertThat(CHRISTMAS_OFF.of(europe).due()).isEqualTo(month);
        assertThat(CHRISTMAS_OFF.of(europe.extended("Complex")).due()).isEqualTo(months);
        assertThat(CHRISTMAS_OFF.of(california).due()).isEqualTo(days45);
        assertThat(CHRISTMAS_OFF.of(california.extended("Complex")).due()).isEqualTo(days90);
    }

    @ParameterizedTest
    @CsvSource({
        "CCPA,    OBJECTION,   '',     2026-12-01, 2026-12-22, ",
        "CCPA,    RESTRICTION, US,     2026-12-14, 2027-01-06, ",
        "CCPA,    RESTRICTION, DE,     2026-12-14, 2027-01-04, ",
        "CCPA,    ERASURE,     US-CA,  2026-11-20, 2027-01-04, 2026-12-08",
        "GDPR,    ACCESS,      DE,     2026-12-06, 2027-01-06, ",
        "GDPR,    ACCESS,      DE-BY,  2026-12-06, 2027-01-07, ",
        "GDPR,    ACCESS,      FR,     2026-06-14, 2026-07-15, ",
        "UK_GDPR, ERASURE,     GB-ENG, 2026-11-25, 2026-12-29, ",
        "UK_GDPR, COMPLAINT,   '',     2026-07-01, 2026-10-01, 2026-07-31",
        "FADP,    ACCESS,      CH,     2026-12-20, 2027-01-19, ",
        "LGPD,    ACCESS,      BR,     2026-12-20, 2027-01-04, "
    })
    void followsEachLawAndCountry(
            Law law, Right right, String country, LocalDate received, LocalDate due, LocalDate acknowledgeBy) {
        Request request = request(law, right, received);
        Deadlines deadlines = deadlines(country, Set.of());
        assertThat(deadlines.of(request).due()).isEqualTo(due);
        assertThat(deadlines.acknowledgeBy(request.intake()).orElse(null)).isEqualTo(acknowledgeBy);
    }

    @ParameterizedTest
    @CsvSource({"GDPR, IDENTITY, 2026-06-18", "UK_GDPR, IDENTITY, 2026-06-22", "UK_GDPR, CLARIFICATION, 2026-06-18"})
    void leavesOutAWait(Law law, CaseFile.Question question, LocalDate end) {
        CaseFile file = CaseFile.EMPTY.pausing(
                new CaseFile.Pause(question, LocalDate.of(2026, 5, 18), LocalDate.of(2026, 5, 22)));
        assertThat(CHRISTMAS_OFF
                        .of(request(law, Right.ACCESS, LocalDate.of(2026, 5, 14))
                                .with(file))
                        .plain())
                .isEqualTo(end);
    }

    @Test
    void aRequestOfFormatOneKeepsItsRestartedDeadline() {
        Request stored = Json.mapper().readValue("""
                {"id":"0a","intake":{"reference":"A","right":"ACCESS","law":"GDPR","received":"2026-01-05",
                "subject":{"names":["Ola Berg"],"emails":[],"phones":[],"userIds":[],"tenant":null},"ground":""},
                "identity":{"method":"Signed in","checker":"Kim","on":"2026-02-10","restartsClock":true},
                "extension":null,"approval":null,"closing":null}""", Request.class);

        assertThat(CHRISTMAS_OFF.of(stored).due()).isEqualTo(LocalDate.of(2026, 3, 10));
        assertThat(Json.mapper().readValue(Json.mapper().writeValueAsString(stored), Request.class))
                .isEqualTo(stored);
    }

    @Test
    void anUnknownPlaceIsRefused() {
        assertThatThrownBy(() -> PublicHolidays.require("XX")).hasMessageContaining("two-letter code");
        assertThatThrownBy(() -> PublicHolidays.require("DE-ZZ")).hasMessageContaining("DE-BY");
    }

    private static Deadlines deadlines(String country, Set<LocalDate> daysOff) {
        return new Deadlines(
                new PrivacySettings(false, 36, ZoneOffset.UTC, daysOff, Set.of(), Map.of(), country),
                LocalDate.of(2027, 1, 1));
    }

    private static Request request(Law law, Right right, LocalDate received) {
        Request.Intake intake = new Request.Intake("A", right, law, received, Subject.NOBODY, "");
        return new Request("0a", intake, null, null, null, null, CaseFile.EMPTY);
    }
}
