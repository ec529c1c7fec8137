package dev.memwarden.engine.personal.subject;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Pattern;

/** Finds what is the subject's in a table of Markdown, or one whose cells are parted by tabs, semicolons or commas. */
final class TableRows {
    private static final List<Character> SEPARATORS = List.of('|', '\t', ';', ',');

    /** One between two digits may be part of a number. */
    private static final Pattern SEPARATING_COMMA = Pattern.compile("\\D,\\S|,[^\\d\\s]");

    private record Cell(int start, int end) {}

    private final String text;
    private final List<Line> rows;
    private final char separator;

    private TableRows(String text, List<Line> rows, char separator) {
        this.text = text;
        this.rows = rows;
        this.separator = separator;
    }

    /** The table that starts at this line. It has no rows if none does. */
    static TableRows at(String text, List<Line> lines, int first) {
        for (char separator : SEPARATORS) {
            int width = cells(text, lines.get(first), separator).size();
            int end = first;
            while (width > 1 && end < lines.size() && isRow(text, lines.get(end), separator, width)) {
                end++;
            }
            if (end - first > 1
                    || (end > first && text.startsWith("|", lines.get(first).body()))) {
                return new TableRows(text, lines.subList(first, end), separator);
            }
        }
        return new TableRows(text, List.of(), '|');
    }

    int size() {
        return rows.size();
    }

    /** Whether a rule sets the first row off as titles. */
    boolean isHeaded() {
        return rows.size() > 1 && isRule(rows.get(1));
    }

    /** Marks the subject's rows, columns and cells, and returns whether someone else's remain beside them. */
    boolean cut(BitSet named, BitSet cut) {
        boolean headed = isHeaded();
        boolean others = false;
        boolean byRow = false;
        BitSet columns = new BitSet();
        for (int at = 0; at < rows.size(); at++) {
            Line row = rows.get(at);
            List<Cell> cells = cells(text, row, separator);
            int own = 0;
            while (own < cells.size()
                    && named.get(cells.get(own).start, cells.get(own).end).isEmpty()) {
                own++;
            }
            if (own == cells.size()) {
                continue;
            }
            if ((headed && at == 0)
                    || (own > 0
                            && ClauseWords.NAME_LABEL
                                    .matcher(passage(cells.get(0)).folded().text())
                                    .matches())) {
                columns.set(own);
                others |= cells.size() > 2;
            } else if (cells.subList(0, own).stream().anyMatch(cell -> ClauseWords.namesSomeone(passage(cell)))) {
                others = true;
            } else {
                cut.set(row.start(), row.next());
                byRow = true;
            }
        }
        for (int at = 0; at < rows.size(); at++) {
            Line row = rows.get(at);
            if (!isRule(row) && !cut.get(row.start())) {
                List<Cell> cells = cells(text, row, separator);
                for (int column = 0; column < cells.size(); column++) {
                    Cell cell = cells.get(column);
                    if (columns.get(column) || !named.get(cell.start, cell.end).isEmpty()) {
                        cut.set(cell.start, cell.end);
                    }
                }
                others |= byRow
                        && (at > 0 || (!headed && ClauseWords.namesSomeone(passage(new Cell(row.body(), row.end())))));
            }
        }
        return others;
    }

    private boolean isRule(Line row) {
        return row.words(text).chars().allMatch(unit -> "|:- ".indexOf(unit) >= 0)
                && row.words(text).contains("-");
    }

    private Passage passage(Cell cell) {
        return new Passage(Folded.of(text.substring(cell.start, cell.end)));
    }

    private static boolean isRow(String text, Line line, char separator, int width) {
        int cells = cells(text, line, separator).size();
        if (separator == ',' && !SEPARATING_COMMA.matcher(line.words(text)).find()) {
            return false;
        }
        return !line.bullet() && !text.startsWith("{", line.body()) && (separator == '|' ? cells > 1 : cells == width);
    }

    /** A comma or semicolon before a space is punctuation. */
    private static List<Cell> cells(String text, Line line, char separator) {
        List<Cell> cells = new ArrayList<>();
        int from = line.body() + (separator == '|' && text.startsWith("|", line.body()) ? 1 : 0);
        boolean quoted = false;
        for (int at = from; at <= line.end(); at++) {
            quoted ^= at < line.end() && separator != '|' && text.charAt(at) == '"';
            boolean parts = at < line.end()
                    && !quoted
                    && text.charAt(at) == separator
                    && (separator == '|'
                            || separator == '\t'
                            || (at + 1 < line.end() && !text.startsWith(" ", at + 1)));
            if (parts || (at == line.end() && at > from)) {
                String cell = text.substring(from, at);
                int start = from + cell.length() - cell.stripLeading().length();
                cells.add(new Cell(start, start + cell.strip().length()));
                from = at + 1;
            }
        }
        return cells;
    }
}
