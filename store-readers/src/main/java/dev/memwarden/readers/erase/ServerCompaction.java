package dev.memwarden.readers.erase;

import dev.memwarden.readers.input.ForeignDatabase;
import dev.memwarden.readers.input.JsonValues;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/** Rewrites a PostgreSQL server's tables after an erasure, and checks what can still hold the deleted rows. */
final class ServerCompaction {
    static final String AGAIN = " erase at the source again with the tables rewritten (--vacuum-full).";

    private static final String STATISTICS = "pg_catalog.pg_statistic";
    private static final int WAITS = 10;

    /** VACUUM, even FULL, keeps every row that one of these could still ask for. A snapshot sees only its own database. */
    private static final String HOLDERS = """
            WITH erasure AS (SELECT age(CAST(CAST(CAST(? AS bigint) % 4294967296 AS text) AS xid)) AS age)
            SELECT 'a transaction that began before the erasure' AS holder FROM pg_stat_activity, erasure
            WHERE pid <> pg_backend_pid() AND (age(backend_xid) > erasure.age
                OR (age(backend_xmin) >= erasure.age AND (datname IS NULL OR datname = current_database())))
            UNION SELECT 'a prepared transaction' FROM pg_prepared_xacts, erasure WHERE age(transaction) > erasure.age
            UNION SELECT 'a replication slot' FROM pg_replication_slots, erasure
            WHERE greatest(age(xmin), age(catalog_xmin)) >= erasure.age ORDER BY 1""";

    private static final String HAS_STATISTICS = """
            SELECT 1 FROM pg_stats s JOIN pg_namespace n ON n.nspname = s.schemaname
            JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = s.tablename WHERE c.oid = CAST(? AS regclass) LIMIT 1""";

    /** A partitioned table has no file: its partitions have. */
    private static final String FILES = """
            SELECT pg_relation_filenode(relid) AS node FROM (SELECT CAST(? AS regclass) AS whole) t,
            LATERAL (SELECT whole AS relid UNION SELECT relid FROM pg_partition_tree(whole)) parts
            WHERE pg_relation_filenode(relid) IS NOT NULL""";

    private final ForeignDatabase database;
    private final Set<String> unreached = new LinkedHashSet<>();

    private ServerCompaction(ForeignDatabase database) {
        this.database = database;
    }

    /** After the commit. Returns what still holds deleted rows. */
    static List<String> run(ForeignDatabase database, Collection<String> tables, boolean mayLock) {
        ServerCompaction compaction = new ServerCompaction(database);
        List<String> quoted = tables.stream().map(database::quoted).toList();
        try {
            if (mayLock) {
                compaction.rewrite(quoted);
            } else {
                compaction.unreached.add("Deleted rows in the server's table files and planner statistics:" + AGAIN);
                quoted.forEach(table -> database.execute("VACUUM (ANALYZE) " + table));
            }
        } catch (ForeignDatabase.Failure refused) {
            compaction.unreached.add(
                    "Deleted rows in the server's table files, which could not be compacted. " + refused.getMessage());
        }
        return List.copyOf(compaction.unreached);
    }

    private void rewrite(List<String> tables) {
        noteHolders();
        for (String table : tables) {
            if (!rewritten(table, "VACUUM (FULL, ANALYZE) ")) {
                unreached.add("Deleted rows in the server's table files, which only the tables' owner may rewrite.");
            } else if (database.list("SELECT 1 FROM " + table + " LIMIT 1").isEmpty()) {
                dropStatistics(table);
            }
        }
        // The statistics that were just replaced quote the rows too, and are deleted rows of their own table.
        noteHolders();
        if (!rewritten(STATISTICS, "VACUUM (FULL) ")) {
            unreached.add(
                    "The server's earlier planner statistics, which quote rows. Only the database's owner may rewrite them.");
        }
    }

    /** Short transactions are waited for. */
    private void noteHolders() {
        String now =
                JsonValues.text(database.list("SELECT txid_current() AS id").get(0), "id");
        List<ObjectNode> holders = database.list(HOLDERS, now);
        for (int wait = 0; wait < WAITS && !holders.isEmpty() && unreached.isEmpty(); wait++) {
            database.execute("SELECT pg_sleep(0.3)");
            holders = database.list(HOLDERS, now);
        }
        holders.forEach(row -> unreached.add("Deleted rows that the server keeps for " + JsonValues.text(row, "holder")
                + ". Once that has ended or caught up," + AGAIN));
    }

    /** The server only warns a user who does not own the table, so look whether it has new files. */
    private boolean rewritten(String table, String command) {
        List<ObjectNode> before = database.list(FILES, table);
        database.execute(command + table);
        return database.list(FILES, table).stream().noneMatch(before::contains);
    }

    /** ANALYZE leaves the statistics of an empty table as they were. */
    private void dropStatistics(String table) {
        if (database.list(HAS_STATISTICS, table).isEmpty()) {
            return;
        }
        try {
            database.execute("DELETE FROM " + STATISTICS + " WHERE starelid = CAST(? AS regclass)", table);
        } catch (ForeignDatabase.Failure refused) {
            unreached.add(
                    "The planner statistics of a table that is now empty, which quote its rows. Once it has a row again, or as a superuser,"
                            + AGAIN);
        }
    }
}
