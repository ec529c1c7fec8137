package dev.memwarden.app.desktop.kit.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import javafx.scene.control.DatePicker;
import org.jspecify.annotations.Nullable;

/** Turns the days in date fields into the instants that bound a period. An empty field leaves that end open. */
public final class Days {
    private Days() {}

    public static @Nullable Instant start(DatePicker firstDay) {
        return midnight(firstDay, 0);
    }

    /** Exclusive: the midnight after the day. */
    public static @Nullable Instant end(DatePicker lastDay) {
        return midnight(lastDay, 1);
    }

    public static boolean inOrder(DatePicker firstDay, DatePicker lastDay) {
        Instant start = start(firstDay);
        Instant end = end(lastDay);
        return start == null || end == null || start.isBefore(end);
    }

    private static @Nullable Instant midnight(DatePicker field, int daysLater) {
        LocalDate day = field.getValue();
        return day == null
                ? null
                : day.plusDays(daysLater).atStartOfDay(ZoneId.systemDefault()).toInstant();
    }
}
