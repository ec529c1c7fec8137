package dev.memwarden.readers.raw;

import dev.memwarden.engine.connector.Seeker;
import dev.memwarden.engine.connector.Trace;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Finds a person in SQLite's full-text indexes, which keep the words of deleted rows until they are rebuilt. An
 * identifier counts if an index has all of its words, unless rows that stay account for them.
 */
final class FullTextIndexes {
    private static final int TRIGRAM = 3;
    private static final int LONGEST_ENDING = 3;
    private static final int SHORTEST_STEM = 4;

    private record Index(String name, boolean fts5, boolean trigrams) {}

    private final ForeignDatabase database;
    private final List<Index> indexes = new ArrayList<>();
    private final Set<String> unexplained = new HashSet<>();

    FullTextIndexes(ForeignDatabase database, Collection<Seeker> seekers) {
        this.database = database;
        if (!database.isServer()) {
            database.each(
                    "SELECT name, lower(sql) AS sql FROM sqlite_master WHERE rootpage = 0 AND sql LIKE '%using%fts%'",
                    table -> {
                        String sql = JsonValues.text(table, "sql");
                        if (sql.matches("(?s).*using\\s+fts[345]\\s*(\\(.*)?")) {
                            indexes.add(new Index(
                                    JsonValues.text(table, "name"),
                                    sql.matches("(?s).*using\\s+fts5.*"),
                                    sql.matches("(?s).*tokenize\\W+trigram.*")));
                        }
                    });
        }
        indexes.forEach(index ->
                seekers.forEach(seeker -> seeker.words().forEach(words -> unexplained.addAll(tokens(index, words)))));
    }

    /** Whether the table holds an index's terms, which are abbreviated and so are not searched as text. */
    boolean holdsTerms(String table) {
        return indexes.stream()
                .anyMatch(index -> Stream.of("_data", "_idx", "_segments", "_segdir")
                        .anyMatch(end -> table.equals(index.name + end)));
    }

    void explainBy(String row) {
        if (!unexplained.isEmpty()) {
            unexplained.removeIf(SubjectMatcher.fold(row)::contains);
        }
    }

    void search(Findings findings, String file) {
        for (Index index : indexes) {
            Set<String> wanted = findings.seekers().stream()
                    .flatMap(seeker -> seeker.words().stream())
                    .flatMap(words -> tokens(index, words).stream())
                    .collect(Collectors.toSet());
            Set<String> present = new HashSet<>();
            eachTerm(
                    index,
                    term -> wanted.stream()
                            .filter(token -> standsFor(term, token))
                            .forEach(present::add));
            for (Seeker seeker : findings.seekers()) {
                boolean inRows = findings.isCertainIn(seeker, file);
                if (seeker.words().stream()
                        .map(words -> tokens(index, words))
                        .anyMatch(tokens -> present.containsAll(tokens)
                                && (inRows || !Collections.disjoint(tokens, unexplained)))) {
                    findings.add(
                            seeker,
                            new Trace(
                                    file,
                                    "the full-text index " + index.name + ", which has to be rebuilt",
                                    Trace.Kind.CERTAIN,
                                    ""));
                }
            }
        }
    }

    private static List<String> tokens(Index index, List<String> words) {
        return !index.trigrams
                ? words
                : words.stream()
                        .flatMap(word -> IntStream.rangeClosed(0, word.length() - TRIGRAM)
                                .mapToObj(at -> word.substring(at, at + TRIGRAM)))
                        .toList();
    }

    /** A stemmer cuts an ending off, and turns a last y into i. */
    private static boolean standsFor(String term, String token) {
        return term.equals(token)
                || (term.length() >= Math.max(SHORTEST_STEM, token.length() - LONGEST_ENDING)
                        && token.replaceFirst("y$", "i").startsWith(term));
    }

    private void eachTerm(Index index, Consumer<String> terms) {
        String query = index.fts5
                ? "SELECT block FROM " + ForeignDatabase.quote(index.name + "_data")
                        + " WHERE id > 10 AND (id >> 31) & 63 = 0"
                : "SELECT block FROM " + ForeignDatabase.quote(index.name + "_segments")
                        + " UNION ALL SELECT root FROM " + ForeignDatabase.quote(index.name + "_segdir");
        database.each(query, row -> {
            if (row.path("block").isBinary()) {
                IndexPages.terms(row.path("block").binaryValue(), index.fts5)
                        .forEach(term -> terms.accept(SubjectMatcher.fold(term)));
            }
        });
    }
}
