package dev.memwarden.app.cli;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** What a command prints. Every line passes through {@link Texts#visible}, so no text can steer the terminal. */
public final class Output {
    private static final int MAX_CELL = 90;
    private static final DateTimeFormatter MINUTE =
            DateTimeFormatter.ofPattern("uuuu-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Terminal terminal;
    private final boolean json;
    private final ProgressBar progress;

    Output(Terminal terminal, boolean json) {
        this.terminal = terminal;
        this.json = json;
        this.progress = new ProgressBar(terminal);
    }

    /** Whether {@code --json} was given. */
    public boolean isJson() {
        return json;
    }

    /** One line of JSON on standard output, if {@code --json} was given. */
    public void json(JsonNode value) {
        if (json) {
            progress.clear();
            terminal.out().print(escapeHidden(Json.mapper().writeValueAsString(value)) + "\n");
        }
    }

    /** The result for people. It is left out under {@code --json}. */
    public void line(String text) {
        if (!json) {
            progress.clear();
            terminal.out().println(Texts.visible(text));
        }
    }

    /** A remark on standard error, with or without {@code --json}. */
    public void note(String text) {
        progress.clear();
        terminal.out().flush();
        terminal.err().println(Texts.visible(text));
    }

    /** A table for people, one line a row. Cells may be anything: see {@link #cell}. */
    public <T> void table(List<String> headings, Collection<T> rows, Function<T, List<?>> cells) {
        if (json || rows.isEmpty()) {
            return;
        }
        List<List<String>> lines = new ArrayList<>(List.of(headings));
        rows.forEach(
                row -> lines.add(cells.apply(row).stream().map(Output::cell).toList()));
        int[] widths = IntStream.range(0, headings.size())
                .map(column -> lines.stream()
                        .mapToInt(line -> line.get(column).length())
                        .max()
                        .orElse(0))
                .toArray();
        for (List<String> line : lines) {
            line(IntStream.range(0, widths.length)
                    .mapToObj(column -> line.get(column)
                            + " ".repeat(widths[column] - line.get(column).length()))
                    .collect(Collectors.joining("  "))
                    .stripTrailing());
        }
    }

    /** A bar on standard error if a person is watching, and nothing otherwise. */
    public Progress progress() {
        return progress;
    }

    /** A value for people: an instant to the minute in UTC, a fraction to two places, an enum as its word. */
    public static String cell(@Nullable Object value) {
        if (value instanceof Instant instant) {
            return MINUTE.format(instant);
        }
        if (value instanceof Double fraction) {
            return String.format(Locale.ROOT, "%.2f", fraction);
        }
        if (value instanceof Enum<?> constant) {
            return Texts.word(constant);
        }
        return value == null ? "" : Texts.line(value.toString(), MAX_CELL);
    }

    void finish() {
        progress.clear();
        terminal.out().flush();
    }

    // JSON leaves these raw, though a terminal acts on them and some readers take them for the end of a line.
    private static String escapeHidden(String json) {
        StringBuilder safe = new StringBuilder(json.length());
        for (int at = 0; at < json.length(); at++) {
            char unit = json.charAt(at);
            boolean hidden = (unit >= 0x7F && unit <= 0x9F)
                    || (unit >= 0x2028 && unit <= 0x202E)
                    || (unit >= 0x2066 && unit <= 0x2069);
            if (hidden) {
                safe.append("\\u").append(HexFormat.of().toHexDigits(unit));
            } else {
                safe.append(unit);
            }
        }
        return safe.toString();
    }
}
