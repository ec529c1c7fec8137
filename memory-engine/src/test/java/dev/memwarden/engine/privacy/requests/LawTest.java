package dev.memwarden.engine.privacy.requests;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LawTest {
    private static final Set<LocalDate> HOLIDAYS = Set.of(LocalDate.of(2025, 12, 25), LocalDate.of(2025, 12, 26));

    @ParameterizedTest
    @CsvSource({
        "2025-01-31, 2025-02-28, 2025-04-30, 2025-03-17, 2025-05-01",
        "2024-01-31, 2024-02-29, 2024-04-30, 2024-03-16, 2024-04-30",
        "2025-02-28, 2025-03-28, 2025-05-28, 2025-04-14, 2025-05-29",
        "2025-03-05, 2025-04-07, 2025-06-05, 2025-04-19, 2025-06-03",
        "2025-10-31, 2025-12-01, 2026-02-02, 2025-12-15, 2026-01-29",
        "2025-11-25, 2025-12-29, 2026-02-25, 2026-01-09, 2026-02-23"
    })
    void computesDeadlines(LocalDate received, LocalDate month, LocalDate months, LocalDate days45, LocalDate days90) {
        assertThat(Law.GDPR.deadline(received, false, HOLIDAYS).due()).isEqualTo(month);
        assertThat(Law.GDPR.deadline(received, true, HOLIDAYS).due()).isEqualTo(months);
        assertThat(Law.CCPA.deadline(received, false, HOLIDAYS).due()).isEqualTo(days45);
        assertThat(Law.CCPA.deadline(received, true, HOLIDAYS).due()).isEqualTo(days90);
    }

    @Test
    void californiaWantsAnAcknowledgementInTenBusinessDays() {
        assertThat(Law.CCPA.acknowledgeBy(LocalDate.of(2025, 12, 19), HOLIDAYS)).contains(LocalDate.of(2026, 1, 6));
    }
}
