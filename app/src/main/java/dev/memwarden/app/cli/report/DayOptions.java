package dev.memwarden.app.cli.report;

import java.time.DateTimeException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Spec;

/** A period of whole days in UTC, open at either end. */
final class DayOptions {
    @Spec(Spec.Target.MIXEE)
    private @Nullable CommandSpec command;

    @Option(names = "--from", paramLabel = "DAY", description = "The period's first day, as 2026-03-01, in UTC.")
    private @Nullable String from;

    @Option(names = "--to", paramLabel = "DAY", description = "The period's last day.")
    private @Nullable String to;

    @Nullable
    Instant start() {
        return midnight("--from", from, 0);
    }

    /** Exclusive. */
    @Nullable
    Instant end() {
        return midnight("--to", to, 1);
    }

    private @Nullable Instant midnight(String option, @Nullable String day, int daysLater) {
        try {
            return day == null
                    ? null
                    : LocalDate.parse(day)
                            .plusDays(daysLater)
                            .atStartOfDay(ZoneOffset.UTC)
                            .toInstant();
        } catch (DateTimeException e) {
            throw new ParameterException(
                    Objects.requireNonNull(command).commandLine(), option + " takes a day, such as 2026-03-01.");
        }
    }
}
