package dev.memwarden.engine.integrity;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.KeyedHash;
import dev.memwarden.engine.store.Sql;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;

/**
 * Seals each table whose rows have no check of their own. A table's seal is the sum of a keyed hash of each row, so a
 * write adjusts it without reading the table. Temporary triggers do that, and only the engine's connections have them:
 * no writer can forget the seal, and no other program keeps it up.
 *
 * <p>A migration that changes the columns of a sealed table must check the seals before, and {@link #reseal} after.
 */
public final class TableSeals {
    /** Each table, with what people call its rows. */
    private static final Map<String, String> SEALED = new TreeMap<>(Map.ofEntries(
            Map.entry("setting", "settings and policies"),
            Map.entry("source", "sources"),
            Map.entry("finding", "detectors' findings"),
            Map.entry("threat", "threats under review"),
            Map.entry("trust_decision", "officers' rulings"),
            Map.entry("track_record", "sources' track records"),
            Map.entry("audit_note", "reasons given in the audit log"),
            Map.entry("ledger_entry", "applied ledger entries"),
            Map.entry("suppression", "suppressions"),
            Map.entry("suppressed", "suppressed identifiers"),
            Map.entry("request", "requests"),
            Map.entry("erasure", "erasures"),
            Map.entry("certificate", "certificates"),
            Map.entry("measure", "holds and restrictions"),
            Map.entry("export", "exports on record"),
            Map.entry("vault_copy", "copies on record"),
            Map.entry("link", "links between memories"),
            Map.entry("served", "records of what was served"),
            Map.entry("triple", "facts' parts"),
            Map.entry("claim", "claims behind the facts"),
            Map.entry("reread", "claims waiting to be read again"),
            Map.entry("span", "facts' timelines"),
            Map.entry("alias", "merged entities"),
            Map.entry("job", "consolidation jobs"),
            Map.entry("stretch", "stretches of sessions"),
            Map.entry("heat", "counts of use"),
            Map.entry("corroboration", "counts of corroborating sources"),
            Map.entry("remedy", "undos of poisoning"),
            Map.entry("remedy_item", "memories that an undo changed"),
            Map.entry("personal_data", "entries of the personal-data inventory"),
            Map.entry("source_import", "imports"),
            Map.entry("source_part", "imported files"),
            Map.entry("source_run", "import reports"),
            Map.entry("source_rejection", "rejected records"),
            Map.entry("source_record", "places of imported records"),
            Map.entry("source_change", "changes made by imports"),
            Map.entry("source_duty", "records to erase at their source"),
            Map.entry("metric", "counts of writes and recalls"),
            Map.entry("gauge", "probes' readings"),
            Map.entry("incident", "faults on record"),
            Map.entry("saved_filter", "saved filters"),
            Map.entry("host_bookmark", "hosts' bookmarks")));

    private static final String ADJUST = "adjust_seal";
    private static final BigInteger MODULUS = BigInteger.ONE.shiftLeft(256);

    private final KeyedHash hash;

    public TableSeals(KeyedHash hash) {
        this.hash = hash;
    }

    /** Makes this connection keep the seals from now on. Call it outside a transaction, which could roll that back. */
    public void watch(Sql sql) {
        if (sql.defines(ADJUST) || sql.number("PRAGMA user_version") == 0) {
            return;
        }
        // Without this, a row that REPLACE removes fires no trigger.
        StringBuilder script = new StringBuilder("PRAGMA recursive_triggers = ON;");
        for (String table : SEALED.keySet()) {
            String content = content(sql, table);
            if (!content.isEmpty()) {
                String added = adjustment(table, 1, content.replace("@", "new."));
                String removed = adjustment(table, -1, content.replace("@", "old."));
                script.append(trigger(table, "INSERT", added))
                        .append(trigger(table, "DELETE", removed))
                        .append(trigger(table, "UPDATE", removed + added));
            }
        }
        sql.script(script.toString());
        sql.define(ADJUST, new Adjust());
    }

    /** Seals the tables as they are, whatever they hold. */
    public void reseal(Sql sql) {
        sql.update("DELETE FROM table_seal");
        SEALED.keySet()
                .forEach(table -> sql.update("INSERT INTO table_seal VALUES (?, ?)", id(table), sum(sql, table)));
    }

    /** Whether a table can be read and is not as the engine left it. False for one that has no seal. */
    public boolean altered(Database db, String table) {
        try {
            return SEALED.containsKey(table) && !db.read(sql -> intact(sql, table));
        } catch (VaultException unreadable) {
            return false;
        }
    }

    void verify(Sql sql, Consumer<String> problems) {
        SEALED.forEach((table, rows) -> {
            if (!intact(sql, table)) {
                problems.accept("The " + rows + " do not match their seal: a row of the table " + table
                        + " was changed, added or removed behind the engine's back.");
            }
        });
    }

    private boolean intact(Sql sql, String table) {
        return sql.first("SELECT seal FROM table_seal WHERE id = ?", row -> row.getBytes(1), id(table))
                .filter(seal -> MessageDigest.isEqual(seal, sum(sql, table)))
                .isPresent();
    }

    /** It starts from a secret, so that the seal of an empty table cannot be guessed. */
    private byte[] sum(Sql sql, String table) {
        byte[][] sum = {add(new byte[0], 1, table, null)};
        sql.each(
                "SELECT " + content(sql, table).replace("@", "") + " FROM " + table,
                row -> sum[0] = add(sum[0], 1, table, row.getString(1)));
        return sum[0];
    }

    private byte[] add(byte[] sum, int sign, String table, @Nullable String row) {
        BigInteger term = new BigInteger(sign, hash.full("table row", table, row));
        return new BigInteger(1, sum).add(term).mod(MODULUS).toByteArray();
    }

    private long id(String table) {
        return hash.number("table", table);
    }

    private String adjustment(String table, int sign, String content) {
        return "UPDATE table_seal SET seal = " + ADJUST + "(seal, " + sign + ", '" + table + "', " + content
                + ") WHERE id = " + id(table) + ";";
    }

    private static String trigger(String table, String event, String body) {
        return "CREATE TEMP TRIGGER IF NOT EXISTS seal_" + table + "_" + event + " AFTER " + event + " ON main." + table
                + " BEGIN " + body + " END;";
    }

    /** An expression that spells out a row, with {@code @} where a trigger names the old or the new one. */
    private static String content(Sql sql, String table) {
        return String.join(
                " || ",
                sql.list(
                        "SELECT name, type = 'REAL' FROM pragma_table_info(?)",
                        column -> spelling(
                                "@\"" + column.getString(1).replaceAll("[\"@]", "") + '"', column.getBoolean(2)),
                        table));
    }

    /** SQLite's quote() would stop at a NUL, and the digits that it prints for a fraction depend on its version. */
    private static String spelling(String value, boolean fraction) {
        String stable = fraction ? "CAST(" + value + " * 1e9 AS INTEGER)" : value;
        return "typeof(" + value + ") || hex(" + stable + ")";
    }

    /** {@code adjust_seal(seal, sign, table, row)} */
    private final class Adjust extends Function {
        @Override
        protected void xFunc() throws SQLException {
            result(add(
                    Objects.requireNonNullElse(value_blob(0), new byte[0]),
                    value_int(1),
                    value_text(2),
                    value_text(3)));
        }
    }
}
