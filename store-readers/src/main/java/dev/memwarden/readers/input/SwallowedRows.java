package dev.memwarden.readers.input;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Tells a cell of several lines from rows that two stray quotes have joined, which is just as valid as CSV. */
final class SwallowedRows {
    private final List<String> record;
    private final int column;
    private final Pattern separator;
    private final boolean padded;

    private SwallowedRows(List<String> record, int column, char separator, boolean padded) {
        this.record = record;
        this.column = column;
        this.separator = Pattern.compile(Pattern.quote(String.valueOf(separator)));
        this.padded = padded;
    }

    /** Whether the lines of some cell have cells of their own, like those that stand before and after it. */
    static boolean in(List<String> record, char separator, boolean padded) {
        return record.size() > 1
                && IntStream.range(0, record.size())
                        .anyMatch(column -> new SwallowedRows(record, column, separator, padded).found());
    }

    private boolean found() {
        List<String> lines =
                record.get(column).lines().filter(line -> !line.isBlank()).toList();
        int last = lines.size() - 1;
        if (last < 1 || !isRow(lines.get(0), false, true) || !isRow(lines.get(last), true, false)) {
            return false;
        }
        long rows = lines.subList(1, last).stream()
                .filter(line -> isRow(line, true, true))
                .count();
        return rows * 2 >= last - 1;
    }

    /** The first line has lost the cells before its quote, and the last line those after. */
    private boolean isRow(String line, boolean withStart, boolean withEnd) {
        List<String> cells = List.of(separator.split(line, -1));
        int before = withStart ? column : 0;
        int after = withEnd ? record.size() - 1 - column : 0;
        if (cells.size() <= before + after || (withStart && line.startsWith(" "))) {
            return false;
        }
        // In prose, a space follows a comma.
        boolean prose = !padded && before > 0 && cells.get(before).startsWith(" ");
        return !prose
                && !cells.get(before).isBlank()
                && IntStream.range(0, before).allMatch(at -> isAlike(record.get(at), cells.get(at)))
                && IntStream.rangeClosed(1, after)
                        .allMatch(at -> isAlike(record.get(record.size() - at), cells.get(cells.size() - at)));
    }

    private boolean isAlike(String known, String cell) {
        String one = known.strip();
        String other = cell.strip();
        if (!padded && cell.startsWith(" ")) {
            return false;
        }
        return one.isEmpty()
                || other.isEmpty()
                || (hasLetters(one) == hasLetters(other)
                        && one.contains("@") == other.contains("@")
                        && spaces(other) <= spaces(one) + 1);
    }

    private static boolean hasLetters(String cell) {
        return cell.codePoints().anyMatch(Character::isLetter);
    }

    private static long spaces(String cell) {
        return cell.chars().filter(unit -> unit == ' ').count();
    }
}
