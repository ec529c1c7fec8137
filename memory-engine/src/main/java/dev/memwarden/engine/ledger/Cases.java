package dev.memwarden.engine.ledger;

import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Sql;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * A case is a request with its erasures. The latest of them carries the certificate. While it is open it keeps its subject,
 * encrypted, so that the sources can be searched again.
 */
public final class Cases {
    private static final String REQUEST = "nullif(report, '') ->> '$.about.request'";

    private final CaseCipher cipher;

    public Cases(byte[] ledgerKey) {
        cipher = new CaseCipher(() -> ledgerKey);
    }

    /** The reference that a request gets when it has none, or one that names an erased person. */
    public static String referenceFor(String request) {
        return "R-" + request.substring(0, 8).toUpperCase(Locale.ROOT);
    }

    /** The erasures of this one's case, oldest first. None if it was only applied again from a ledger. */
    public static List<String> erasuresWith(Sql sql, String erasure) {
        return sql.list(
                "SELECT id FROM erasure WHERE %s = (SELECT %1$s FROM erasure WHERE id = ?) ORDER BY started_at, (SELECT number FROM ledger_entry WHERE id = erasure.id)"
                        .formatted(REQUEST),
                row -> row.getString(1),
                erasure);
    }

    public static String latestWith(Sql sql, String erasure) {
        return erasuresWith(sql, erasure).stream().reduce(erasure, (earlier, later) -> later);
    }

    /** What the ledger says of an erasure that this database has applied. */
    public static Optional<LedgerEntry> entryOf(Sql sql, String erasure) {
        return sql.first(
                "SELECT body FROM ledger_entry WHERE id = ?", row -> LedgerEntry.fromJson(row.getString(1)), erasure);
    }

    public static void close(Sql sql, String request) {
        sql.update("UPDATE erasure SET subject = NULL WHERE subject IS NOT NULL AND " + REQUEST + " = ?", request);
    }

    /** The subjects of the open cases, by their latest erasure. */
    public Map<String, Subject> open(Sql sql) {
        Map<String, Subject> subjects = new TreeMap<>();
        sql.each(
                "SELECT id, subject FROM erasure WHERE subject IS NOT NULL",
                row -> subjects.put(row.getString(1), cipher.open(row.getBytes(2), Subject.class)));
        return subjects;
    }

    public Optional<Subject> subjectOf(Sql sql, String request) {
        return sql.first(
                "SELECT subject FROM erasure WHERE subject IS NOT NULL AND " + REQUEST + " = ?",
                row -> cipher.open(row.getBytes(1), Subject.class),
                request);
    }

    /** The subject as text that no page of the database can be searched for. */
    public String seal(Subject subject) {
        return HexFormat.of().formatHex(cipher.seal(subject));
    }

    public Subject unseal(String sealed) {
        return cipher.open(HexFormat.of().parseHex(sealed), Subject.class);
    }

    /** Adds these identifiers to those that the erasure's case has. */
    public void keep(Sql sql, String erasure, Subject subject) {
        List<String> erasures = erasuresWith(sql, erasure);
        Subject all = subject;
        for (Map.Entry<String, Subject> known : open(sql).entrySet()) {
            if (erasures.contains(known.getKey())) {
                all = all.with(known.getValue());
            }
        }
        sql.update(
                "UPDATE erasure SET subject = iif(id = ?, ?, NULL) WHERE id IN " + Sql.LIST,
                latestWith(sql, erasure),
                cipher.seal(all),
                erasures);
    }
}
