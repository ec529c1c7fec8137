package dev.memwarden.app.desktop.kit.text;

import dev.memwarden.engine.text.Texts;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Numbers, times and constants as people read them. Times are in the machine's own zone. */
public final class Words {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern("d MMM uuuu", Locale.ENGLISH);
    private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("d MMM uuuu, HH:mm", Locale.ENGLISH);

    private Words() {}

    /** {@code SERVED_BEFORE} is "Served before". */
    public static String of(Enum<?> constant) {
        return sentence(Texts.word(constant));
    }

    /** {@code tool_call} is "Tool call". */
    public static String sentence(String identifier) {
        String spaced = identifier.replaceAll("[-_.]", " ");
        return spaced.isEmpty() ? "" : spaced.substring(0, 1).toUpperCase(Locale.ROOT) + spaced.substring(1);
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** To two decimal places. */
    public static String decimal(double number) {
        return String.format(Locale.ROOT, "%,.2f", number);
    }

    /** "1 memory", "2,760 memories". */
    public static String memories(long count) {
        return Texts.count(count, "memory", "memories");
    }

    /** The last part of a path from any system, which says more than its start. */
    public static String fileName(String path) {
        return path.substring(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);
    }

    /** A vault's name, which is that of its folder. */
    public static String nameOf(Path folder) {
        return Texts.line(String.valueOf(Objects.requireNonNullElse(folder.getFileName(), folder)), 32);
    }

    public static String date(Instant time) {
        return DATE.format(time.atZone(ZoneId.systemDefault()));
    }

    public static String time(Instant time) {
        return TIME.format(time.atZone(ZoneId.systemDefault()));
    }

    /** "just now", "3 hours ago", "in 5 days". */
    public static String relative(Instant time, Clock clock) {
        Duration apart = Duration.between(time, clock.instant()).abs();
        if (apart.toMinutes() == 0) {
            return "just now";
        }
        return time.isBefore(clock.instant()) ? span(apart) + " ago" : "in " + span(apart);
    }

    /** In its largest whole unit: "12 minutes", "3 days". */
    public static String span(Duration span) {
        if (span.toHours() >= 48) {
            return Texts.count(span.toDays(), "day", "days");
        }
        return span.toHours() > 0
                ? Texts.count(span.toHours(), "hour", "hours")
                : Texts.count(span.toMinutes(), "minute", "minutes");
    }

    /** A value of any of the types that a table cell or a list of facts may hold. */
    public static String any(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return time(instant);
        }
        if (value instanceof LocalDate day) {
            return DATE.format(day);
        }
        if (value instanceof Double || value instanceof Float) {
            return decimal(((Number) value).doubleValue());
        }
        if (value instanceof Number number) {
            return number(number.longValue());
        }
        if (value instanceof Enum<?> constant) {
            return of(constant);
        }
        return value == null ? "" : value.toString();
    }
}
