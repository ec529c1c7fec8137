package dev.memwarden.engine.index;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.LongConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The FTS5 index: its rows, and the only queries that are put to it. No text reaches it but as quoted terms. */
final class Keywords {
    private static final String TAG_MARK = "§";
    private static final long TAG_BITS = 0xFF_FFFF_FFFFL;
    private static final int MAX_MATCH_TERMS = 64;

    private Keywords() {}

    /** The terms of a text and of what goes with it. */
    static String termsOf(String text, @Nullable String speaker, @Nullable String key, Map<String, String> metadata) {
        Set<String> terms = Terms.distinct(text);
        Stream.concat(Stream.of(speaker, key), new TreeMap<>(metadata).values().stream())
                .filter(Objects::nonNull)
                .forEach(more -> terms.addAll(Terms.distinct(more)));
        return terms.isEmpty() ? "" : String.join(" ", terms) + " ";
    }

    static String termsOf(Memory memory) {
        return termsOf(memory.text(), memory.speaker(), memory.key(), memory.metadata());
    }

    static String tag(long space) {
        return TAG_MARK + Long.toHexString(space & TAG_BITS);
    }

    static void store(Sql sql, MemoryRow row, String terms) {
        String tag = tag(row.space());
        sql.update("INSERT INTO index_terms (memory, tag, terms) VALUES (?, ?, ?)", row.row(), tag, terms);
        // FTS5 writes a segment at every savepoint, so a batch's keywords go in together.
        sql.beforeCommit(() -> sql.update(
                "INSERT INTO keyword (rowid, terms) VALUES (?, ?)", row.row(), terms.replace(" ", tag + " ")));
    }

    /** Visits, in rising order, the rows that hold a term. They come as one value, since each JNI call costs. */
    static void eachRow(Sql sql, long space, String term, LongConsumer visitor) {
        byte[] rows = sql.first(
                        "SELECT group_concat(rowid) || ',' FROM keyword WHERE keyword MATCH ?",
                        row -> row.getBytes(1),
                        '"' + term + tag(space) + '"')
                .orElse(new byte[0]);
        long number = 0;
        for (byte digit : rows) {
            if (digit == ',') {
                visitor.accept(number);
            }
            number = digit == ',' ? 0 : number * 10 + digit - '0';
        }
    }

    /**
     * Whether each of these new rows is found by one of its terms. A query looks into every segment of the index, so a
     * batch asks for the terms that most of its rows share.
     */
    static boolean findsAll(Sql sql, Map<MemoryRow, String> termsOfRows) {
        Map<Long, List<String>> unseen = new TreeMap<>();
        termsOfRows.forEach((row, terms) -> unseen.put(row.row(), tagged(row, terms)));
        unseen.values().removeIf(List::isEmpty);
        Map<String, Long> shared = unseen.values().stream()
                .flatMap(List::stream)
                .collect(Collectors.groupingBy(term -> term, Collectors.counting()));
        // Of equally shared terms, the longest is likely to have the shortest posting list.
        Comparator<String> worth = Comparator.<String, Long>comparing(term -> shared.getOrDefault(term, 0L))
                .thenComparing(String::length);
        for (long row : List.copyOf(unseen.keySet())) {
            List<String> terms = unseen.get(row);
            if (terms != null) {
                String query = '"' + Collections.max(terms, worth) + '"';
                sql.numbers("SELECT rowid FROM keyword WHERE keyword MATCH ? AND rowid >= ?", query, row)
                        .forEach(unseen::remove);
            }
        }
        return unseen.isEmpty();
    }

    private static List<String> tagged(MemoryRow row, String terms) {
        String tag = tag(row.space());
        return Stream.of(terms.split(" "))
                .filter(term -> !term.isEmpty())
                .map(term -> term + tag)
                .toList();
    }

    /** A query for the rows of any space that hold all the words; empty if the text has none. */
    static Optional<String> allOf(String words) {
        return Terms.of(words).stream()
                .filter(term -> term.shape() == Terms.Shape.WORD || term.shape() == Terms.Shape.ADDRESS)
                .map(term -> '"' + term.text() + TAG_MARK + "\"*")
                .distinct()
                .limit(MAX_MATCH_TERMS)
                .reduce((all, term) -> all + " AND " + term);
    }
}
