package dev.memwarden.engine.browse;

import static dev.memwarden.engine.browse.FilterSql.TIME;

import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Sql;
import java.time.LocalDate;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** Counts memories by their day in UTC. */
final class DayCounts {
    private static final long DAY_MILLIS = 86_400_000;

    private DayCounts() {}

    static SortedMap<LocalDate, Long> of(Sql sql, Conditions where) {
        SortedMap<LocalDate, Long> counts = new TreeMap<>();
        sql.each(
                "SELECT " + TIME + " FROM memory WHERE " + where.sql(),
                row -> counts.merge(dayOf(row.getLong(1)), 1L, Long::sum),
                where.arguments());
        return counts;
    }

    /** Steps through the index a day at a time. SQLite 3.40 would fetch every row to group by an indexed expression. */
    static SortedMap<LocalDate, Long> ofAll(Sql sql) {
        SortedMap<LocalDate, Long> counts = new TreeMap<>();
        for (Optional<LocalDate> day = firstDayFrom(sql, Long.MIN_VALUE); day.isPresent(); ) {
            long start = day.get().toEpochDay() * DAY_MILLIS;
            long end = start + DAY_MILLIS;
            counts.put(
                    day.get(),
                    sql.number("SELECT count(*) FROM memory WHERE " + TIME + " >= ? AND " + TIME + " < ?", start, end));
            day = end < start ? Optional.empty() : firstDayFrom(sql, end);
        }
        of(sql, new Conditions().and("status = 'erasing'")).forEach((day, gone) -> counts.merge(day, -gone, Long::sum));
        counts.values().removeIf(count -> count == 0);
        return counts;
    }

    private static Optional<LocalDate> firstDayFrom(Sql sql, long millis) {
        return sql.first(
                "SELECT " + TIME + " FROM memory WHERE " + TIME + " >= ? ORDER BY " + TIME + " LIMIT 1",
                row -> dayOf(row.getLong(1)),
                millis);
    }

    private static LocalDate dayOf(long millis) {
        return LocalDate.ofEpochDay(Math.floorDiv(millis, DAY_MILLIS));
    }
}
