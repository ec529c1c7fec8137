package dev.memwarden.readers.input;

import dev.memwarden.engine.connector.ReadFaults;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a spreadsheet's lines of cells into rows: finds the header under any title, and passes over blank lines. */
final class Grid {
    private static final int LOOKAHEAD = 30;
    private static final int LONGEST_NAME = 48;
    private static final Pattern SENTENCE = Pattern.compile("(I|My|We) .*|\\S+ \\S+ .*[.!]");

    private record Cells(String place, List<String> values) {
        long filled() {
            return values.stream().filter(value -> !value.isBlank()).count();
        }
    }

    private final Set<String> known;
    private final Consumer<Table.Row> visitor;
    private final ReadFaults faults;
    private final List<Cells> pending = new ArrayList<>();
    private List<String> header = List.of();
    private @Nullable List<String> names;
    private boolean anyFull;
    private boolean anyShort;

    /** The known names, {@linkplain Table#simplify simplified}, help to tell the header. */
    Grid(Set<String> known, Consumer<Table.Row> visitor, ReadFaults faults) {
        this.known = known;
        this.visitor = visitor;
        this.faults = faults;
    }

    void add(String place, List<String> values) {
        Cells cells = new Cells(place, values);
        if (cells.filled() == 0) {
            return;
        }
        if (names != null) {
            emit(cells, names);
            return;
        }
        pending.add(cells);
        if (pending.size() == LOOKAHEAD) {
            flush();
        }
    }

    /** The last line of a file that stops without a line break. If it alone lacks cells, the file is cut short. */
    void addUnended(String place, List<String> values) {
        boolean lacksCells = names != null
                ? values.size() < names.size()
                : pending.size() > 1
                        && values.size()
                                < pending.get(pending.size() - 1).values.size();
        if (lacksCells) {
            flush();
        }
        if (lacksCells && anyFull && !anyShort && new Cells(place, values).filled() > 0) {
            faults.cutShort(
                    place, "The file ends in the middle of this row. If it is whole, end it with a line break.");
        } else {
            add(place, values);
        }
    }

    /** Settles on a header, if that is still open, and hands out the rows that waited for it. */
    void flush() {
        if (names != null || pending.isEmpty()) {
            return;
        }
        int at = headerIndex();
        Cells first = pending.get(at);
        boolean named = score(first) > 0 || (first.values.stream().allMatch(Grid::couldBeName) && !looksLikeData(at));
        header = named ? first.values : List.of();
        List<String> columns = unique(named ? header : Collections.nCopies(first.values.size(), ""));
        names = columns;
        if (named && score(first) == 0) {
            faults.warn(
                    first.place,
                    "The first row was taken for the header, though it has no known name. If it is a record, put a header above it.");
        }
        pending.subList(0, at).forEach(title -> faults.skip("title row"));
        pending.subList(named ? at + 1 : at, pending.size()).forEach(cells -> emit(cells, columns));
        pending.clear();
    }

    /** A file may have no header, and then its first row must not be lost as one. */
    private boolean looksLikeData(int row) {
        List<String> first = pending.get(row).values;
        return IntStream.range(0, first.size())
                .filter(column -> !first.get(column).isBlank())
                .anyMatch(column -> SENTENCE.matcher(first.get(column).strip()).matches()
                        || pending.stream()
                                .skip(row + 1L)
                                .map(Cells::values)
                                .anyMatch(later -> column < later.size()
                                        && later.get(column).equals(first.get(column))
                                        && !later.equals(first)));
    }

    private int headerIndex() {
        long usual = pending.stream().mapToLong(Cells::filled).sorted().toArray()[pending.size() / 2];
        int best = -1;
        for (int at = 0; at < pending.size(); at++) {
            Cells cells = pending.get(at);
            boolean wide = cells.filled() * 2 > usual;
            if (wide && (best < 0 || beats(cells, pending.get(best)))) {
                best = at;
            }
        }
        return Math.max(best, 0);
    }

    /** A row of data may hold a word such as "user", so a later row has to be made of names. */
    private boolean beats(Cells later, Cells earlier) {
        boolean wider = later.filled() > earlier.filled();
        boolean likeHeader = later.values.stream().allMatch(Grid::couldBeName);
        return likeHeader && score(later) > score(earlier) && (wider || score(later) * 2 > later.filled());
    }

    private long score(Cells cells) {
        return cells.values.stream()
                .filter(value -> couldBeName(value) && known.contains(Table.simplify(value)))
                .count();
    }

    private static boolean couldBeName(String value) {
        String name = value.strip();
        return name.isEmpty()
                || (name.length() <= LONGEST_NAME
                        && !Character.isDigit(name.charAt(0))
                        && name.split(" ").length <= 4
                        && !name.contains("@"));
    }

    private static List<String> unique(List<String> header) {
        Set<String> columns = new LinkedHashSet<>();
        for (String cell : header) {
            int number = columns.size() + 1;
            String name = cell.isBlank() ? "column " + number : cell.strip();
            while (!columns.add(name)) {
                name += " " + number;
            }
        }
        return List.copyOf(columns);
    }

    private void emit(Cells cells, List<String> columns) {
        List<String> values = cells.values;
        anyFull |= values.size() >= columns.size();
        anyShort |= values.size() < columns.size();
        if (values.equals(header)) {
            faults.skip("repeated header");
        } else if (values.stream().skip(columns.size()).anyMatch(value -> !value.isBlank())) {
            faults.reject(
                    cells.place,
                    "The row has " + values.size() + " cells, but the header names " + columns.size()
                            + ". Text that holds the separator needs quotes around it.");
        } else {
            Map<String, String> row = new LinkedHashMap<>();
            for (int at = 0; at < columns.size(); at++) {
                row.put(columns.get(at), at < values.size() ? values.get(at) : "");
            }
            visitor.accept(new Table.Row(cells.place, row));
        }
    }
}
