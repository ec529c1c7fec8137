package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.Trace;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;

/** The stored results of raw searches, from which certificates are made. They quote nothing. */
public final class Traces {
    private static final int PLACES = 5;
    static final String OPEN = "(certain + possible > 0 OR obstacles != '')";

    /**
     * How one file or database stands for an erasure.
     *
     * @param places the first few
     * @param obstacles why it, or part of it, could not be searched
     */
    public record Standing(
            String source, String file, long certain, long possible, List<String> places, List<String> obstacles) {}

    private Traces() {}

    /** The files and databases that hold the person, or could not be searched. */
    public static List<Standing> of(Sql sql, String erasure) {
        return sql.list(
                "SELECT source, file, certain, possible, places, obstacles FROM source_trace WHERE erasure = ?1 AND "
                        + OPEN + """
                 UNION ALL SELECT id, '', 0, 0, '', 'It has not been searched for this person.' FROM source_import
                WHERE EXISTS (SELECT 1 FROM erasure WHERE id = ?1 AND subject IS NOT NULL)
                  AND id NOT IN (SELECT import FROM source_trace WHERE erasure = ?1)""",
                row -> new Standing(
                        row.getString(1),
                        row.getString(2),
                        row.getLong(3),
                        row.getLong(4),
                        row.getString(5).lines().toList(),
                        row.getString(6).lines().toList()),
                erasure);
    }

    /** How many imports were searched for the erasure's subject. */
    public static long searched(Sql sql, String erasure) {
        return sql.number(
                "SELECT count(*) FROM source_trace WHERE erasure = ? AND source = import AND obstacles = ''", erasure);
    }

    /** The installed programs, plugins and models that the searches for the erasure's subject left out. */
    public static List<String> leftOut(Sql sql, String erasure) {
        return sql
                .list("SELECT left_out FROM source_trace WHERE erasure = ?", row -> row.getString(1), erasure)
                .stream()
                .flatMap(String::lines)
                .distinct()
                .sorted()
                .toList();
    }

    /** Replaces what is known of the import for the erasure's case. */
    static void record(
            Sql sql,
            String erasure,
            Target target,
            List<Trace> traces,
            List<String> leftOut,
            UnaryOperator<String> sourceOfFile,
            UnaryOperator<String> clean) {
        sql.update(
                "DELETE FROM source_trace WHERE import = ? AND erasure IN " + Sql.LIST,
                target.id(),
                Cases.erasuresWith(sql, erasure));
        Map<String, List<Trace>> byFile =
                traces.stream().collect(Collectors.groupingBy(Trace::file, TreeMap::new, Collectors.toList()));
        byFile.putIfAbsent("", List.of());
        byFile.forEach((file, own) -> sql.update(
                "INSERT INTO source_trace VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)",
                erasure,
                target.id(),
                file.isEmpty() ? target.id() : sourceOfFile.apply(file),
                own.isEmpty()
                        ? ""
                        : clean.apply(file.isEmpty() ? target.location().replaceFirst(".*[/\\\\]", "") : file),
                own.stream().filter(trace -> trace.kind() == Trace.Kind.CERTAIN).count(),
                own.stream()
                        .filter(trace -> trace.kind() == Trace.Kind.POSSIBLE)
                        .count(),
                clean.apply(places(own, false)),
                clean.apply(places(own, true)),
                file.isEmpty() ? String.join("\n", leftOut) : ""));
    }

    private static String places(List<Trace> traces, boolean unreached) {
        return traces.stream()
                .filter(trace -> (trace.kind() == Trace.Kind.UNREACHED) == unreached)
                .sorted(Comparator.comparing(Trace::kind))
                .limit(PLACES)
                .map(trace -> Texts.line(trace.place(), 200))
                .collect(Collectors.joining("\n"));
    }
}
