package dev.memwarden.engine.store;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.KeyedHash;
import java.math.BigInteger;
import java.security.MessageDigest;
import java.sql.SQLException;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.sqlite.Function;

/**
 * Seals each table whose rows have no check of their own. A table's seal is the sum of a keyed hash of each row, so a
 * write adjusts it without reading the table. Temporary triggers do that, and only the engine's connections have them:
 * no writer can forget the seal, and no other program keeps it up.
 */
public final class TableSeals {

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
        sql.define(ADJUST, new Adjust());
        // Without this, a row that REPLACE removes fires no trigger.
        sql.script("PRAGMA recursive_triggers = ON");
        addTriggers(sql);
    }

    /** Runs a change of the schema, in the caller's transaction. A seal that was broken before stays broken. */
    void across(Sql sql, Consumer<Sql> change) {
        List<String> altered = sealed(sql).stream()
                .map(CatalogueTable::name)
                .filter(table -> !intact(sql, table))
                .toList();
        sql.list(
                        "SELECT name FROM sqlite_temp_schema WHERE type = 'trigger' AND name LIKE 'seal%'",
                        row -> row.getString(1))
                .forEach(trigger -> sql.script("DROP TRIGGER temp." + trigger));
        change.accept(sql);
        reseal(sql);
        altered.forEach(table -> sql.update("UPDATE table_seal SET seal = x'00' WHERE id = ?", id(table)));
        addTriggers(sql);
    }

    private void addTriggers(Sql sql) {
        StringBuilder script = new StringBuilder();
        for (CatalogueTable sealed : sealed(sql)) {
            String table = sealed.name();
            String content = content(sql, table);
            String added = adjustment(table, 1, content.replace("@", "new."));
            String removed = adjustment(table, -1, content.replace("@", "old."));
            script.append(trigger(table, "INSERT", added))
                    .append(trigger(table, "DELETE", removed))
                    .append(trigger(table, "UPDATE", removed + added));
        }
        sql.script(script.toString());
    }

    private static List<CatalogueTable> sealed(Sql sql) {
        return Catalogue.presentIn(sql).stream()
                .filter(CatalogueTable::isSealed)
                .toList();
    }

    /** Seals the tables as they are, whatever they hold. */
    public void reseal(Sql sql) {
        sql.update("DELETE FROM table_seal");
        sealed(sql).stream()
                .map(CatalogueTable::name)
                .forEach(table -> sql.update("INSERT INTO table_seal VALUES (?, ?)", id(table), sum(sql, table)));
    }

    /** Whether a table can be read and is not as the engine left it. False for one that has no seal. */
    public boolean altered(Database db, String table) {
        try {
            return db.read(
                    sql -> sealed(sql).stream().anyMatch(one -> one.name().equals(table)) && !intact(sql, table));
        } catch (VaultException unreadable) {
            return false;
        }
    }

    public void verify(Sql sql, Consumer<String> problems) {
        for (CatalogueTable table : sealed(sql)) {
            if (!intact(sql, table.name())) {
                problems.accept("The " + table.rows() + " do not match their seal: a row of the table " + table.name()
                        + " was changed, added or removed behind the engine's back.");
            }
        }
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
