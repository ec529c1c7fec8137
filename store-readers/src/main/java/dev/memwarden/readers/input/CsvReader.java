package dev.memwarden.readers.input;

import dev.memwarden.engine.connector.ReadFaults;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVException;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** CSV as spreadsheets save it: any common encoding and separator, a title above the header, blank rows. */
public final class CsvReader implements Table {
    private static final String SEPARATORS = ",;\t|";
    private static final Pattern HINT = Pattern.compile("\"?sep=(.)\"?[\r\n]");
    private static final int SAMPLE_CHARS = 1 << 16;
    private static final int SAMPLE_ROWS = 40;
    private static final int MIN_RESTARTS = 20;
    private static final long RESTART_BYTES = 256 << 20;
    private static final long RESTART_OVERHEAD = 1 << 16;
    private static final String UNCLOSED =
            "A quote opens on this line and is never closed. Close it, or double it if it is part of the text.";

    private final Input input;
    private final Set<String> known;
    private final char separator;
    private final boolean hinted;
    private final boolean padded;
    private final List<List<String>> sample;

    private CsvReader(Input input, Set<String> known, char separator, boolean hinted, String head) {
        this.input = input;
        this.known = known;
        this.separator = separator;
        this.hinted = hinted;
        this.padded = isPadded(head, separator);
        this.sample = sample(head);
    }

    /** The expected column names help to tell the header and the separator. The file need not have them. */
    public static CsvReader of(Input input, Collection<String> expectedColumns) {
        Set<String> known = expectedColumns.stream().map(Table::simplify).collect(Collectors.toSet());
        String head = input.textHead(SAMPLE_CHARS);
        Matcher hint = HINT.matcher(head);
        if (hint.lookingAt() && SEPARATORS.contains(hint.group(1))) {
            return new CsvReader(input, known, hint.group(1).charAt(0), true, head);
        }
        return SEPARATORS
                .chars()
                .mapToObj(separator -> new CsvReader(input, known, (char) separator, false, head))
                .max(Comparator.comparingLong(CsvReader::knownColumns).thenComparingLong(CsvReader::evenRows))
                .orElseThrow();
    }

    /** The most expected names that one of the first rows holds. */
    public long knownColumns() {
        return sample.stream()
                .mapToLong(row -> row.stream()
                        .map(Table::simplify)
                        .filter(known::contains)
                        .count())
                .max()
                .orElse(0);
    }

    /** Whether nearly all of the first rows have the same number of cells, and more than one. */
    public boolean isRegular() {
        return evenRows() >= 2 && evenRows() * 4 >= sample.size() * 3L;
    }

    @Override
    public void each(Consumer<Row> visitor, ReadFaults faults) {
        Grid grid = new Grid(known, visitor, faults);
        long done = hinted ? 1 : 0;
        // Each restart reads the file from its start, so a large file gets few.
        long allowed = Math.max(MIN_RESTARTS, RESTART_BYTES / (input.size() + RESTART_OVERHEAD));
        for (int restarts = 0; done >= 0; restarts++) {
            done = readAfter(done, grid, restarts < allowed ? faults : lastChance(faults));
            done = restarts < allowed ? done : -1;
        }
        grid.flush();
    }

    /** Returns the line of a quote that is never closed, after which reading can start again; else -1. */
    private long readAfter(long skipped, Grid grid, ReadFaults faults) {
        long line = skipped + 1;
        try (BufferedReader lines = new BufferedReader(input.text());
                Reader again = input.textAgain()) {
            Lines raw = new Lines(again);
            skipLines(lines, skipped);
            CountingReader text = new CountingReader(lines, true);
            CSVParser parser = format().parse(text);
            try {
                for (CSVRecord record : parser) {
                    if (record.stream().anyMatch(cell -> cell.contains("\n") || cell.contains("\r"))) {
                        List<String> spanned = linesOf(raw, line, skipped + parser.getCurrentLineNumber());
                        if (!isWellQuoted(String.join("\n", spanned))) {
                            grid.flush();
                            faults.reject("line " + line, UNCLOSED);
                            return line;
                        }
                        if (SwallowedRows.in(record.toList(), separator, padded)) {
                            grid.flush();
                            rejectAll(spanned, line, faults);
                            line += spanned.size();
                            text.startRecord();
                            continue;
                        }
                        if (looksLikeRows(spanned, record.size())) {
                            faults.warn(
                                    "line " + line,
                                    "A quoted cell holds lines that look like rows of the table. Check that its quotes are meant.");
                        }
                    }
                    if (text.endedWithinALine()) {
                        grid.addUnended("line " + line, record.toList());
                    } else {
                        grid.add("line " + line, record.toList());
                    }
                    line = skipped + parser.getCurrentLineNumber() + 1;
                    text.startRecord();
                }
            } catch (UncheckedIOException e) {
                grid.flush();
                if (!text.overLimit() && !(e.getCause() instanceof CSVException)) {
                    throw e.getCause();
                }

                faults.reject(
                        "line " + line, text.overLimit() ? Limits.TOO_LARGE : UNCLOSED + " The file may be cut short.");
                return line;
            }
        } catch (IOException e) {
            faults.cutShort("line " + line, Input.unreadable(e).getMessage());
        }
        return -1;
    }

    /** Read as one cell or as rows, one of the two would give somebody's words to another. */
    private static void rejectAll(List<String> lines, long first, ReadFaults faults) {
        String reason = "Quotes join lines " + first + " to " + (first + lines.size() - 1)
                + " into one cell, though each is a row of its own. Remove or double the stray quotes."
                + " If it is one text, start its further lines with a space.";
        for (int at = 0; at < lines.size(); at++) {
            if (!lines.get(at).isBlank()) {
                faults.reject("line " + (first + at), reason);
            }
        }
    }

    private static ReadFaults lastChance(ReadFaults faults) {
        return (place, reason) -> faults.cutShort(place, reason + " After so many such lines, the rest was not read.");
    }

    private static List<String> linesOf(Lines raw, long first, long last) throws IOException {
        List<String> lines = new ArrayList<>();
        for (String line; raw.number() < last && (line = raw.next()) != null; ) {
            if (raw.number() >= first) {
                lines.add(line);
            }
        }
        return lines;
    }

    /** Text after a closing quote is forgiven within a line. Across lines it shows that another row's quote closed it. */
    private boolean isWellQuoted(String record) {
        try (CSVParser strict = CSVParser.parse(
                record, format().builder().setTrailingData(false).get())) {
            return strict.getRecords().size() == 1;
        } catch (IOException | UncheckedIOException malformed) {
            return false;
        }
    }

    private boolean looksLikeRows(List<String> lines, int width) {
        return width > 1
                && lines.stream()
                        .skip(1)
                        .filter(line -> !line.isBlank())
                        .allMatch(line ->
                                line.chars().filter(unit -> unit == separator).count() >= width - 1
                                        && (padded || !line.startsWith(" ", line.indexOf(separator) + 1)));
    }

    /** Whether the header has a space after each separator, as in a file that was typed. */
    private static boolean isPadded(String head, char separator) {
        String first = head.lines().findFirst().orElse("");
        return first.contains(separator + " ")
                && first.replace(separator + " ", "").indexOf(separator) < 0;
    }

    private static void skipLines(BufferedReader text, long count) throws IOException {
        for (long left = count; left > 0; ) {
            int next = text.read();
            if (next == '\r') {
                text.mark(1);
                if (text.read() != '\n') {
                    text.reset();
                }
            }
            left -= next == '\r' || next == '\n' || next < 0 ? 1 : 0;
        }
    }

    private CSVFormat format() {
        return CSVFormat.RFC4180
                .builder()
                .setDelimiter(separator)
                .setTrailingData(true)
                .setIgnoreSurroundingSpaces(padded)
                .get();
    }

    private List<List<String>> sample(String head) {
        try (CSVParser parser =
                CSVParser.parse(head, format().builder().setLenientEof(true).get())) {
            return parser.stream()
                    .map(CSVRecord::toList)
                    .filter(row -> row.stream().anyMatch(cell -> !cell.isBlank()))
                    .limit(SAMPLE_ROWS)
                    .toList();
        } catch (IOException | UncheckedIOException notCsv) {
            return List.of();
        }
    }

    private long evenRows() {
        Map<Integer, Long> rowsByWidth = sample.stream()
                .filter(row -> row.size() > 1)
                .collect(Collectors.groupingBy(List::size, Collectors.counting()));
        return rowsByWidth.values().stream().max(Long::compare).orElse(0L);
    }
}
