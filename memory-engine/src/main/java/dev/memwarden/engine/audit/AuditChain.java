package dev.memwarden.engine.audit;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Clock;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Map;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Appends to the audit log and checks its chain. An entry can never be erased, so this class refuses anything that
 * could be memory text or a name: it takes opaque ids, numbers, booleans, instants and enums.
 */
public final class AuditChain {
    public static final String WRITE = "memory.write";
    public static final String REMOVE = "memory.remove";

    /** The entries, with the columns that {@link #link} reads and then the stored hash. */
    public static final String SELECT = "SELECT number, at, actor, action, subject, memory, detail, hash FROM audit";

    private static final Pattern ACTION = Pattern.compile("[a-z_]+(\\.[a-z_]+)*");
    private static final Pattern OPAQUE_ID = Pattern.compile("[0-9a-fA-F-]{0,64}");
    private static final int MAX_NOTE_LENGTH = 4000;

    private final KeyedHash hash;
    private final String opener;
    private final Clock clock;

    public AuditChain(KeyedHash hash, String opener, Clock clock) {
        this.hash = hash;
        this.opener = opener;
        this.clock = clock;
    }

    /**
     * Returns the new entry's number.
     *
     * @param action dotted lower-case words, the area first: {@code key.rotate}
     * @param subject the opaque id of what was acted on, or empty
     */
    public long append(Sql sql, String action, String subject, Map<String, ?> detail) {
        return append(sql, action, subject, null, detail);
    }

    /** An entry about one memory, which then shows in its history. */
    public long append(Sql sql, String action, MemoryRow row, Map<String, ?> detail) {
        return append(sql, action, row.id(), row.row(), detail);
    }

    /** Keeps an officer's reason beside an entry. It goes with the entry's memory, and erasure can remove it. */
    public void note(Sql sql, long entry, String reason) {
        sql.update(
                "INSERT INTO audit_note (entry, memory, seal, text) SELECT number, memory, ?, ? FROM audit WHERE number = ?",
                hash.of("note", entry, requireReason(reason)),
                requireReason(reason),
                entry);
    }

    /** The reason without its outer spaces, if it is fit to keep. */
    public static String requireReason(String reason) {
        if (reason.isBlank() || reason.length() > MAX_NOTE_LENGTH || !Texts.isWellFormed(reason)) {
            throw VaultException.badInput("Give a reason, of at most " + MAX_NOTE_LENGTH + " characters.");
        }
        return reason.strip();
    }

    public AuditLog.Head head(Sql sql) {
        return sql.first(
                        "SELECT number, hash FROM audit ORDER BY number DESC LIMIT 1",
                        row -> new AuditLog.Head(row.getLong(1), HexFormat.of().formatHex(row.getBytes(2))))
                .orElse(new AuditLog.Head(0, ""));
    }

    /** The number of the last entry that did more than look. */
    public long lastChange(Sql sql) {
        return sql.number(
                "SELECT coalesce((SELECT number FROM audit WHERE action NOT LIKE 'look.%' ORDER BY number DESC LIMIT 1), 0)");
    }

    /** Whether this key did just that within the last minute. */
    boolean hasJust(Sql sql, String actor, String action, String subject) {
        return sql.exists(
                "SELECT 1 FROM (SELECT * FROM audit ORDER BY number DESC LIMIT 100) WHERE actor = ? AND action = ? AND subject = ? AND at > ?",
                actor,
                action,
                subject,
                clock.instant().minusSeconds(60));
    }

    /** Whether the log still holds this head, and so everything up to it. */
    public boolean holds(Sql sql, AuditLog.Head head) {
        return sql.exists("SELECT 1 FROM audit WHERE number = ? AND lower(hex(hash)) = ?", head.number(), head.hash());
    }

    /** Reports, in words, each place where the chain or a note is not as it was written. */
    public void verify(Sql sql, Progress progress, Consumer<String> problems) {
        long total = head(sql).number();
        long[] expected = {1};
        byte[][] previous = {{}};
        sql.each(SELECT + " ORDER BY number", row -> {
            long number = row.getLong(1);
            byte[] link = link(previous[0], row);
            if (number != expected[0]) {
                problems.accept("Audit entries " + expected[0] + " to " + (number - 1) + " are missing.");
            } else if (!MessageDigest.isEqual(link, row.getBytes(8))) {
                problems.accept("Audit entry " + number + " was changed or forged.");
            }
            previous[0] = row.getBytes(8);
            expected[0] = number + 1;
            if (number % 4096 == 0) {
                progress.throwIfCancelled();
                progress.report("Checking the audit log", number, total);
            }
        });
        sql.each("SELECT entry, text, seal FROM audit_note", row -> {
            if (!MessageDigest.isEqual(hash.of("note", row.getLong(1), row.getString(2)), row.getBytes(3))) {
                problems.accept("The reason given for audit entry " + row.getLong(1) + " was changed.");
            }
        });
    }

    /** The hash that a row of {@link #SELECT} must have, if it follows the entry with that hash. */
    public byte[] link(byte[] previous, ResultSet row) throws SQLException {
        return hash.full(
                "audit",
                previous,
                row.getLong(1),
                row.getLong(2),
                row.getString(3),
                row.getString(4),
                row.getString(5),
                row.getString(6),
                row.getString(7));
    }

    private long append(Sql sql, String action, String subject, @Nullable Long memory, Map<String, ?> detail) {
        if (!ACTION.matcher(action).matches()) {
            throw new IllegalArgumentException("An action is dotted lower-case words");
        }
        StringJoiner words = new StringJoiner(" ");
        new TreeMap<String, Object>(detail).forEach((name, value) -> words.add(name + "=" + opaque(value)));
        AuditLog.Head head = head(sql);
        long number = head.number() + 1;
        long at = clock.millis();
        String actor = sql.author().map(Actor::id).orElse(opener);
        byte[] previous = HexFormat.of().parseHex(head.hash());
        sql.update(
                "INSERT INTO audit (number, at, actor, action, subject, memory, detail, hash) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                number,
                at,
                actor,
                action,
                opaque(subject),
                memory,
                words.toString(),
                hash.full("audit", previous, number, at, actor, action, subject, memory, words.toString()));
        return number;
    }

    private static String opaque(Object value) {
        if (value instanceof Enum<?> constant) {
            return Texts.word(constant);
        }
        boolean safe = value instanceof Number || value instanceof Boolean || value instanceof Instant;
        if (safe || (value instanceof String id && OPAQUE_ID.matcher(id).matches())) {
            return value.toString();
        }
        throw new IllegalArgumentException("The audit log takes only hex ids, numbers, booleans, instants and enums");
    }
}
