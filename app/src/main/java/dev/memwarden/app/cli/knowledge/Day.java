package dev.memwarden.app.cli.knowledge;

import dev.memwarden.engine.text.DateRange;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a moment, or a date as the end of that day in UTC. */
final class Day implements ITypeConverter<Instant> {
    @Override
    public Instant convert(String text) {
        try {
            return text.contains("T")
                    ? OffsetDateTime.parse(text).toInstant()
                    : DateRange.day(LocalDate.parse(text)).to().minusMillis(1);
        } catch (DateTimeParseException e) {
            throw new TypeConversionException("write a date as 2026-03-01 or 2026-03-01T09:30:00Z");
        }
    }
}
