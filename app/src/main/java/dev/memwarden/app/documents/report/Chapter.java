package dev.memwarden.app.documents.report;

import dev.memwarden.app.documents.pdf.Pdf;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** One section of the audit report. Each figure goes into the PDF and into its JSON twin by one call, so they agree. */
final class Chapter {
    /** A table's column: its name in the JSON, its title in the PDF, and its share of the page's width. */
    record Column(String key, String title, int share) {}

    /** The twin lists every row. */
    private static final int MOST_PRINTED = 60;

    private final ObjectNode json = Json.object();
    private final List<Consumer<Pdf>> printing = new ArrayList<>();
    private final List<String> summary = new ArrayList<>();
    private final List<String> concerns = new ArrayList<>();
    private final String key;
    private final String title;
    private @Nullable Map<String, String> openFacts;

    Chapter(String key, String title) {
        this.key = key;
        this.title = title;
    }

    String title() {
        return title;
    }

    /** Adds to what the first page says of this chapter. */
    Chapter says(String sentence) {
        summary.add(sentence);
        return this;
    }

    /** Something that a person should act on, which the first page lists. */
    Chapter concernIf(boolean holds, String sentence) {
        if (holds) {
            concerns.add(sentence);
        }
        return this;
    }

    String summary() {
        return String.join(" ", summary);
    }

    List<String> concerns() {
        return concerns;
    }

    /** How to read the figures. It is for people, so the twin leaves it out. */
    Chapter explain(String text) {
        return print(pdf -> pdf.paragraph(text));
    }

    /** A named value. Those that follow one another share a table. Null is printed as "Never". */
    Chapter figure(String name, String words, @Nullable Object value) {
        if (openFacts == null) {
            Map<String, String> facts = new LinkedHashMap<>();
            print(pdf -> pdf.facts(facts));
            openFacts = facts;
        }
        openFacts.put(words, value == null ? "Never" : printed(value));
        json.set(name, tree(value));
        return this;
    }

    /** A bar for each count, in the map's order. */
    <K> Chapter bars(String name, String caption, Map<K, Long> counts, Function<K, String> words) {
        json.set(name, counts(counts));
        Map<String, Long> labelled = new LinkedHashMap<>();
        counts.forEach((label, count) -> labelled.merge(words.apply(label), count, Long::sum));
        return counts.isEmpty() ? this : print(pdf -> pdf.bars(caption, labelled));
    }

    Chapter timeline(String name, String caption, SortedMap<LocalDate, Long> byDay) {
        json.set(name, counts(byDay));
        return byDay.isEmpty() ? this : print(pdf -> pdf.columns(caption, ChartSteps.steps(byDay)));
    }

    Chapter table(String name, String caption, List<Column> columns, List<List<?>> rows) {
        ArrayNode array = json.putArray(name);
        for (List<?> row : rows) {
            ObjectNode object = array.addObject();
            IntStream.range(0, columns.size())
                    .forEach(at -> object.set(columns.get(at).key(), tree(row.get(at))));
        }
        return rows.isEmpty() ? this : print(pdf -> printTable(pdf, caption, columns, rows));
    }

    /** A row of cells, any of which may be null. */
    static List<?> row(@Nullable Object... cells) {
        return Arrays.asList(cells);
    }

    void addTo(Pdf pdf) {
        pdf.heading(title).paragraph(summary());
        printing.forEach(step -> step.accept(pdf));
    }

    void addTo(ObjectNode twin) {
        twin.set(key, json.put("summary", summary()));
    }

    private Chapter print(Consumer<Pdf> step) {
        openFacts = null;
        printing.add(step);
        return this;
    }

    private static void printTable(Pdf pdf, String caption, List<Column> columns, List<List<?>> rows) {
        pdf.caption(caption)
                .table(
                        columns.stream().map(Column::title).toList(),
                        columns.stream().map(Column::share).toList(),
                        rows.stream()
                                .limit(MOST_PRINTED)
                                .map(row -> row.stream()
                                        .map(cell -> cell instanceof Number ? cell : printed(cell))
                                        .toList())
                                .toList());
        if (rows.size() > MOST_PRINTED) {
            pdf.note("These are the first " + MOST_PRINTED + " of " + Pdf.words(rows.size())
                    + ". The JSON twin lists all.");
        }
    }

    private static String printed(@Nullable Object value) {
        if (value instanceof Boolean yes) {
            return yes ? "Yes" : "No";
        }
        return value instanceof LocalDate day ? ChartSteps.day(day) : Pdf.words(value);
    }

    private static ObjectNode counts(Map<?, Long> counts) {
        ObjectNode object = Json.object();
        counts.forEach((label, count) -> object.put(text(label), count));
        return object;
    }

    private static JsonNode tree(@Nullable Object value) {
        if (value == null) {
            return Json.object().nullNode();
        }
        return Json.mapper().valueToTree(value instanceof Number || value instanceof Boolean ? value : text(value));
    }

    private static String text(Object value) {
        return value instanceof Enum<?> constant ? Texts.word(constant) : value.toString();
    }
}
