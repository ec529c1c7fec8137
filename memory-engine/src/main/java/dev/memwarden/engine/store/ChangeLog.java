package dev.memwarden.engine.store;

import dev.memwarden.engine.files.Ids;
import java.util.List;
import java.util.Optional;

/** The sequence through which each process brings its own indexes up to date before it reads. */
public final class ChangeLog {
    private static final String EPOCH = "epoch";
    private static final long KEPT = 100_000;
    private static final long PRUNE_EVERY = 1024;

    /**
     * A place in the sequence.
     *
     * @param epoch changes when the numbers before it no longer count: after a purge or a restore
     */
    public record Position(String epoch, long number) {}

    /** A memory that was stored, changed or removed. */
    public record Change(long number, long row, long space) {}

    private ChangeLog() {}

    public static Position head(Sql sql) {
        return new Position(
                Settings.get(sql, EPOCH).orElse(""),
                sql.number("SELECT seq FROM sqlite_sequence WHERE name = 'change'"));
    }

    /** What changed after a position, in order; empty if that is no longer known, so that all must be loaded again. */
    public static Optional<List<Change>> since(Sql sql, Position from) {
        Position head = head(sql);
        if (head.equals(from)) {
            return Optional.of(List.of());
        }
        if (!head.epoch.equals(from.epoch) || !sql.exists("SELECT 1 FROM change WHERE number = ?", from.number + 1)) {
            return Optional.empty();
        }
        return Optional.of(sql.list(
                "SELECT number, memory, space FROM change WHERE number > ? ORDER BY number",
                row -> new Change(row.getLong(1), row.getLong(2), row.getLong(3)),
                from.number));
    }

    /** Makes every process drop what it has loaded. */
    public static void startEpoch(Sql sql) {
        Settings.put(sql, EPOCH, Ids.random());
        sql.update("DELETE FROM change");
    }

    public static void add(Sql sql, MemoryRow row) {
        long number = sql.insert("INSERT INTO change (memory, space) VALUES (?, ?)", row.row(), row.space());
        if (number % PRUNE_EVERY == 0) {
            sql.update("DELETE FROM change WHERE number <= ?", number - KEPT);
        }
    }
}
