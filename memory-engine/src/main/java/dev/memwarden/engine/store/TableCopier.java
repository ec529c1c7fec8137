package dev.memwarden.engine.store;

import dev.memwarden.engine.VaultException;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Copies rows between two databases of one format, as far as they can be read. */
public final class TableCopier {
    private TableCopier() {}

    /** Ordinary tables: not SQLite's own, nor a full-text index and its shadows. */
    public static List<String> names(Sql sql) {
        return sql.list(
                "SELECT name FROM pragma_table_list WHERE schema = 'main' AND type = 'table'"
                        + " AND name NOT LIKE 'sqlite!_%' ESCAPE '!' ORDER BY name",
                row -> row.getString(1));
    }

    public static List<String> columns(Sql sql, String table) {
        return sql.list("SELECT name FROM pragma_table_info(?)", row -> row.getString(1), table);
    }

    public static String insert(String table, List<String> columns) {
        return "INSERT OR REPLACE INTO " + table + " (" + quoted(columns) + ") VALUES ("
                + String.join(", ", Collections.nCopies(columns.size(), "?")) + ")";
    }

    /**
     * Copies the rows that meet the condition, in place of any with the same key. Where damage stops the reading, it
     * reads on from the other end.
     *
     * @return whether every row was read
     */
    public static boolean copy(Database from, Sql to, String table, String condition, Object... arguments) {
        List<String> columns = columns(to, table);
        String select = "SELECT " + quoted(columns) + " FROM " + table + " NOT INDEXED WHERE " + condition;
        List<String> key = to.list(
                "SELECT '\"' || name || '\" DESC' FROM pragma_table_info(?) WHERE pk > 0 ORDER BY pk",
                row -> row.getString(1),
                table);
        if (pour(from, to, select, insert(table, columns), arguments)) {
            return true;
        }
        if (!key.isEmpty()) {
            pour(from, to, select + " ORDER BY " + String.join(", ", key), insert(table, columns), arguments);
        }
        return false;
    }

    /** Deletes rows that refer to something that is gone, as the cascade would have. Foreign keys must be off. */
    public static void dropOrphans(Sql sql) {
        List<String> deletes = sql.list("""
                SELECT 'DELETE FROM "' || t.name || '" WHERE (' || group_concat('"' || k."from" || '"') || ') NOT IN (SELECT '
                    || group_concat(coalesce('"' || k."to" || '"', 'rowid')) || ' FROM "' || k."table" || '") AND '
                    || group_concat('"' || k."from" || '" IS NOT NULL', ' AND ')
                FROM sqlite_schema t, pragma_foreign_key_list(t.name) k WHERE t.type = 'table' GROUP BY t.name, k.id""", row -> row.getString(1));
        for (int deleted = 1; deleted > 0; ) {
            deleted = deletes.stream().mapToInt(sql::update).sum();
        }
    }

    /** Row numbers are never reused, and the audit log may name later ones than the table holds. */
    public static void skipUsedRowNumbers(Sql sql) {
        long used = Math.max(
                sql.number("SELECT max(memory) FROM audit WHERE memory IS NOT NULL"),
                sql.number("SELECT seq FROM sqlite_sequence WHERE name = 'memory'"));
        sql.update("DELETE FROM sqlite_sequence WHERE name = 'memory'");
        sql.update("INSERT INTO sqlite_sequence (name, seq) VALUES ('memory', ?)", used);
    }

    /** One transaction with foreign keys off, so that rows may arrive in any order and replacing one takes no other. */
    public static void loosely(Database db, Consumer<Sql> work) {
        db.maintain(sql -> {
            sql.script("PRAGMA foreign_keys = OFF; BEGIN IMMEDIATE");
            // On a failure the caller throws the whole database away.
            work.accept(sql);
            sql.script("COMMIT; PRAGMA foreign_keys = ON");
            return true;
        });
    }

    private static boolean pour(Database from, Sql to, String select, String insert, Object[] arguments) {
        boolean[] writing = {false};
        try {
            return from.read(sql -> {
                sql.each(
                        select,
                        row -> {
                            @Nullable
                            Object[] values = new Object[row.getMetaData().getColumnCount()];
                            for (int column = 0; column < values.length; column++) {
                                values[column] = row.getObject(column + 1);
                            }
                            writing[0] = true;
                            to.update(insert, values);
                            writing[0] = false;
                        },
                        arguments);
                return true;
            });
        } catch (VaultException e) {
            if (writing[0] || e.reason() == VaultException.Reason.BUSY) {
                throw e;
            }
            return false;
        }
    }

    private static String quoted(List<String> columns) {
        return columns.stream().map(column -> '"' + column + '"').collect(Collectors.joining(", "));
    }
}
