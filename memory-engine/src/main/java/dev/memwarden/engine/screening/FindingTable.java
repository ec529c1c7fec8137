package dev.memwarden.engine.screening;

import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;

/** The finding table. */
public final class FindingTable {
    /** What a finding rests on, and so what may replace it. */
    enum Basis {
        TEXT,
        VAULT,
        HOLD
    }

    private static final String SELECT =
            "SELECT detector, version, kind, severity, reason, field, span_start, span_end, related FROM finding WHERE memory = ?";
    private static final String WORST_FIRST =
            " ORDER BY CASE severity WHEN 'high' THEN 0 WHEN 'medium' THEN 1 ELSE 2 END, rowid";

    private static final List<Severity> STORED_SEVERITIES = List.of(Severity.LOW, Severity.MEDIUM, Severity.HIGH);

    private FindingTable() {}

    public static List<Finding> of(Sql sql, long memory) {
        return sql.list(SELECT + WORST_FIRST, FindingTable::read, memory);
    }

    static boolean holds(Sql sql, long memory) {
        return sql.exists("SELECT 1 FROM finding WHERE memory = ? AND basis = 'hold'", memory);
    }

    static void add(Sql sql, long memory, Basis basis, List<Finding> findings) {
        for (Finding finding : findings) {
            Finding.Span span = finding.span();
            sql.update(
                    "INSERT INTO finding VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                    memory,
                    basis,
                    finding.detector(),
                    finding.detectorVersion(),
                    finding.kind(),
                    finding.severity(),
                    finding.reason(),
                    span == null ? null : span.field(),
                    span == null ? null : span.start(),
                    span == null ? null : span.end(),
                    String.join(",", finding.related()));
        }
    }

    /** What the last screening of its text found, in the order in which it was found. */
    static List<Finding> inText(Sql sql, long memory) {
        return sql.list(SELECT + " AND basis = 'text' ORDER BY rowid", FindingTable::read, memory);
    }

    static void replaceInText(Sql sql, long memory, List<Finding> findings) {
        sql.update("DELETE FROM finding WHERE memory = ? AND basis = 'text'", memory);
        add(sql, memory, Basis.TEXT, findings);
    }

    /** Makes this its detector's one finding on the memory, and says whether that changed anything. */
    public static boolean put(Sql sql, long memory, Finding finding) {
        if (of(sql, memory).contains(finding)) {
            return false;
        }
        withdraw(sql, memory, finding.detector());
        add(sql, memory, Basis.VAULT, List.of(finding));
        return true;
    }

    public static void withdraw(Sql sql, long memory, String detector) {
        sql.update("DELETE FROM finding WHERE memory = ? AND basis = 'vault' AND detector = ?", memory, detector);
    }

    /**
     * Leaves out what a derived memory merely repeats from its sources. They already cap its trust, and an officer's
     * decision on them should not have to be made again.
     */
    static List<Finding> withoutInherited(Sql sql, List<Finding> findings, List<Link> links) {
        if (findings.isEmpty() || links.isEmpty()) {
            return findings;
        }
        List<String> sources = links.stream()
                .filter(link -> link.relation() != Link.Relation.SERVED_BEFORE)
                .map(Link::memoryId)
                .toList();
        return withoutThoseOf(sql, findings, sources);
    }

    /** The same for a stored memory. */
    static List<Finding> withoutInherited(Sql sql, List<Finding> findings, long memory) {
        return withoutThoseOf(
                sql,
                findings,
                sql.list(
                        "SELECT id FROM link JOIN memory ON row = parent WHERE child = ? AND relation != ?",
                        row -> row.getString(1),
                        memory,
                        Link.Relation.SERVED_BEFORE));
    }

    private static List<Finding> withoutThoseOf(Sql sql, List<Finding> findings, List<String> sources) {
        List<String> known = sql.list(
                "SELECT DISTINCT detector FROM finding JOIN memory ON row = memory WHERE severity != 'low' AND id IN "
                        + Sql.LIST,
                row -> row.getString(1),
                sources);
        return findings.stream()
                .filter(finding -> finding.kind() == Finding.Kind.PRIVACY || !known.contains(finding.detector()))
                .toList();
    }

    private static Finding read(ResultSet row) throws SQLException {
        String related = row.getString(9);
        return new Finding(
                row.getString(1),
                row.getInt(2),
                Texts.constant(Finding.Kind.class, row.getString(3)),
                Texts.constant(Severity.class, row.getString(4)),
                row.getString(5),
                row.getObject(7) == null ? null : new Finding.Span(row.getString(6), row.getInt(7), row.getInt(8)),
                related.isEmpty() ? List.of() : List.of(related.split(",")));
    }

    /** How the threat table stores a severity, so that SQL can sort by it. */
    static int storedNumber(Severity severity) {
        return STORED_SEVERITIES.indexOf(severity);
    }

    /** The severity that the threat table stores as this number. */
    public static Severity severity(int storedNumber) {
        return STORED_SEVERITIES.get(storedNumber);
    }
}
