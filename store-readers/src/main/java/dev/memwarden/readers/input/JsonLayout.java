package dev.memwarden.readers.input;

import java.io.IOException;
import java.io.Reader;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** How a file lays out its JSON, told from the first and last characters of its first lines. */
enum JsonLayout {
    LINES,
    DOCUMENT,
    /** A document that was saved as one JSON string. */
    QUOTED,
    NONE;

    private static final int SAMPLE_LINES = 40;

    private record Edges(char first, char last, boolean indented, int openLists) {
        boolean isObject() {
            return first == '{' && last == '}';
        }
    }

    static JsonLayout of(Input input) {
        List<Edges> lines = edges(input);
        if (lines.isEmpty()) {
            return NONE;
        }
        Edges first = lines.get(0);
        long objects =
                lines.stream().filter(line -> line.isObject() && !line.indented).count();
        boolean opens = (first.first == '[' && first.last != ']')
                || first.last == '['
                || first.last == '{'
                || (first.last == ',' && first.openLists > 0);
        boolean several = lines.size() > 1 && !opens;
        boolean namedSo = input.named(".jsonl", ".ndjson") && objects > 0 && first.first != '[' && first.last != '[';
        if (namedSo && lines.size() > 1) {
            return LINES;
        }
        if (several && (first.isObject() || (objects > 0 && (first.first == '{' || objects * 2 >= lines.size())))) {
            return LINES;
        }
        String start = start(input);
        if (Stream.of("\"{\\", "\"[{", "\"[\\").anyMatch(start::startsWith)) {
            return QUOTED;
        }
        return Stream.of("{", "[{", "[]", "[\"", "[[\"", "[[[").anyMatch(start::startsWith) ? DOCUMENT : NONE;
    }

    /** The first characters, without comment lines and white space. */
    static String start(Input input) {
        return input.textHead(4096).replaceAll("(?m)^[ \\t]*+//.*", "").replaceAll("\\s", "");
    }

    private static List<Edges> edges(Input input) {
        List<Edges> lines = new ArrayList<>();
        char first = 0;
        char last = 0;
        boolean indented = false;
        int openLists = 0;
        char[] buffer = new char[1 << 14];
        try (Reader text = input.text()) {
            long budget = 3L * Limits.RECORD_CHARS;
            for (int read; lines.size() < SAMPLE_LINES && budget > 0 && (read = text.read(buffer)) >= 0; ) {
                budget -= read;
                for (int at = 0; at < read; at++) {
                    char next = buffer[at];
                    if (next > ' ') {
                        first = first == 0 ? next : first;
                        last = next;
                        openLists += next == '[' ? 1 : next == ']' ? -1 : 0;
                    } else if (next == '\n' || next == '\r') {
                        add(lines, new Edges(first, last, indented, openLists));
                        first = 0;
                        indented = false;
                        openLists = 0;
                    } else {
                        indented |= first == 0;
                    }
                }
            }
        } catch (IOException damaged) {
            // What came before the damage decides.
        }
        add(lines, new Edges(first, last, indented, openLists));
        return lines;
    }

    private static void add(List<Edges> lines, Edges line) {
        if (line.first != 0) {
            lines.add(line);
        }
    }
}
