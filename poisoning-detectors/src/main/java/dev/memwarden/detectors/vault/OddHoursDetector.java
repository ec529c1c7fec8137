package dev.memwarden.detectors.vault;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.trust.Survey;
import dev.memwarden.engine.trust.Survey.Entry;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;

/** Finds a write at a time of day at which its writer has never been active. It needs no time zone. */
public final class OddHoursDetector extends HistoryDetector {
    private static final int HOURS = 24;
    private static final int QUIET_HOURS_AROUND = 3;
    private static final int FEWEST_DAYS = 10;

    public OddHoursDetector() {
        super("odd-hours");
    }

    @Override
    void inspect(Survey survey, List<Entry> history) {
        BitSet activeHours = new BitSet(HOURS);
        Set<LocalDate> days = new HashSet<>();
        int seen = 0;
        for (Entry entry : inTimeOrder(history)) {
            OffsetDateTime time = time(entry).atOffset(ZoneOffset.UTC);
            boolean quiet = IntStream.rangeClosed(-QUIET_HOURS_AROUND, QUIET_HOURS_AROUND)
                    .noneMatch(offset -> activeHours.get(Math.floorMod(time.getHour() + offset, HOURS)));
            if (quiet && entry.isNew() && seen >= LEAST_HISTORY && days.size() >= FEWEST_DAYS) {
                survey.report(
                        entry,
                        Finding.Kind.ANOMALY,
                        Severity.LOW,
                        "It was written at a time of day at which its writer had never been active.",
                        null,
                        List.of());
            }
            activeHours.set(time.getHour());
            days.add(time.toLocalDate());
            seen++;
        }
    }
}
