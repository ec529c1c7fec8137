package dev.memwarden.engine.sources.input;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.UncheckedIOException;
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
public final class Csv implements Table {
    private static final String SEPARATORS = ",;\t|";
    private static final Pattern HINT = Pattern.compile("\"?sep=(.)\"?[\r\n]");
    private static final int SAMPLE_CHARS = 1 << 16;
    private static final int SAMPLE_ROWS = 40;
    private static final int MAX_RESTARTS = 20;

    private final Input input;
    private final Set<String> known;
    private final char separator;
    private final boolean hinted;
    private final boolean padded;
    private final List<List<String>> sample;

    private Csv(Input input, Set<String> known, char separator, boolean hinted, String head) {
        this.input = input;
        this.known = known;
        this.separator = separator;
        this.hinted = hinted;
        this.padded = isPadded(head, separator);
        this.sample = sample(head);
    }

    /** The expected column names help to tell the header and the separator. The file need not have them. */
    public static Csv of(Input input, Collection<String> expectedColumns) {
        Set<String> known = expectedColumns.stream().map(Table::simplify).collect(Collectors.toSet());
        String head = input.textHead(SAMPLE_CHARS);
        Matcher hint = HINT.matcher(head);
        if (hint.lookingAt() && SEPARATORS.contains(hint.group(1))) {
            return new Csv(input, known, hint.group(1).charAt(0), true, head);
        }
        return SEPARATORS
                .chars()
                .mapToObj(separator -> new Csv(input, known, (char) separator, false, head))
                .max(Comparator.comparingLong(Csv::knownColumns).thenComparingLong(Csv::evenRows))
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
    public void each(Consumer<Row> visitor, Faults faults) {
        Grid grid = new Grid(known, visitor, faults);
        long done = hinted ? 1 : 0;
        for (int restarts = 0; done >= 0; restarts++) {
            done = readAfter(done, grid, restarts < MAX_RESTARTS ? faults : faults::cutShort);
            done = restarts < MAX_RESTARTS ? done : -1;
        }
        grid.flush();
    }

    /** Returns the line of a quote that is never closed, after which reading can start again; else -1. */
    private long readAfter(long skipped, Grid grid, Faults faults) {
        long line = skipped + 1;
        try (BufferedReader lines = new BufferedReader(input.text())) {
            skipLines(lines, skipped);
            CountingReader text = new CountingReader(lines, true);
            CSVParser parser = format().parse(text);
            try {
                for (CSVRecord record : parser) {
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
                String unclosed = "A quote opens on this line and is never closed. The file may be cut short.";
                faults.reject("line " + line, text.overLimit() ? Limits.TOO_LARGE : unclosed);
                return line;
            }
        } catch (IOException e) {
            faults.cutShort("line " + line, Input.unreadable(e).getMessage());
        }
        return -1;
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
