package dev.memwarden.app.documents;

import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.text.Texts;
import java.io.BufferedWriter;
import java.io.Closeable;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.apache.commons.csv.QuoteMode;
import org.jspecify.annotations.Nullable;

/**
 * Writes CSV that a spreadsheet opens as it was meant: UTF-8 with a byte order mark, CRLF, and no cell that would be
 * run as a formula.
 */
public final class CsvWriter implements Closeable {
    /** Excel holds no more in a cell, and spills the rest into rows of their own, where it could start a formula. */
    static final int MAX_CELL_LENGTH = 32_000;

    private static final String CUT = " [cut: too long for a spreadsheet cell]";
    private static final String FORMULA_STARTS = "=+-@＝＋－＠";
    private static final CSVFormat FORMAT =
            CSVFormat.EXCEL.builder().setQuoteMode(QuoteMode.NON_NUMERIC).get();
    private static final DateTimeFormatter UTC =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm:ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    /** Digits that a spreadsheet would change by reading them as a number: 007, or a 16-digit card number. */
    private static final Pattern FRAGILE_DIGITS = Pattern.compile("0\\d++|\\d{12,}+|\\d++[eE]\\d++");

    private final CSVPrinter printer;

    /** Starts the file with its header. Closing this closes the stream. */
    public CsvWriter(OutputStream out, List<String> header) throws IOException {
        Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
        writer.write('\uFEFF');
        printer = new CSVPrinter(writer, FORMAT);
        row(header);
    }

    /** Writes a file that only its owner can read. One that is there already stays until the new one is whole. */
    public static long write(OutputFiles outputs, Path file, List<String> header, Iterable<? extends List<?>> rows) {
        return stream(outputs, file, header, rows::forEach);
    }

    /** As {@link #write}, for rows that are handed over one at a time. Both return how many there were. */
    public static long stream(OutputFiles outputs, Path file, List<String> header, Consumer<Consumer<List<?>>> rows) {
        long[] written = {0};
        outputs.write(file, out -> {
            try (CsvWriter csv = new CsvWriter(out, header)) {
                rows.accept(row -> {
                    try {
                        csv.row(row);
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    written[0]++;
                });
            } catch (UncheckedIOException e) {
                throw Objects.requireNonNull(e.getCause());
            }
        });
        return written[0];
    }

    /** Numbers stay numbers, an {@link Instant} is written in UTC, null is empty, and all else is text. */
    public void row(List<?> cells) throws IOException {
        for (Object cell : cells) {
            printer.print(cell instanceof Number ? cell : text(cell));
        }
        printer.println();
    }

    @Override
    public void close() throws IOException {
        printer.close(true);
    }

    private static String text(@Nullable Object cell) {
        if (cell instanceof Instant instant) {
            return UTC.format(instant);
        }
        String text = cell == null ? "" : Texts.visible(cell.toString());
        if (text.length() > MAX_CELL_LENGTH) {
            text = Texts.head(text, MAX_CELL_LENGTH) + CUT;
        }
        String guarded = guardAfterSeparators(text);
        return startsFormula(text, 0) || FRAGILE_DIGITS.matcher(text).matches() ? "'" + guarded : guarded;
    }

    /** Where the list separator is a semicolon, Excel starts a new cell at each one, whatever the quotes say. */
    private static String guardAfterSeparators(String text) {
        StringBuilder guarded = new StringBuilder(text.length());
        for (int at = 0; at < text.length(); at++) {
            guarded.append(text.charAt(at));
            if (text.charAt(at) == ';' && startsFormula(text, at + 1)) {
                guarded.append('\'');
            }
        }
        return guarded.toString();
    }

    private static boolean startsFormula(String text, int from) {
        int at = from;
        while (at < text.length() && isSkippedBySpreadsheets(text.charAt(at))) {
            at++;
        }
        return at < text.length() && FORMULA_STARTS.indexOf(text.charAt(at)) >= 0;
    }

    private static boolean isSkippedBySpreadsheets(char unit) {
        return Character.isWhitespace(unit) || Character.isSpaceChar(unit) || unit == '"';
    }
}
