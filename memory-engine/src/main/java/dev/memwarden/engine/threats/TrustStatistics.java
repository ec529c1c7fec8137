package dev.memwarden.engine.threats;

import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.ChangeLog;
import dev.memwarden.engine.store.Database;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Trust over the whole vault. */
public final class TrustStatistics {
    /** The number of equal bands into which {@link #distribution} divides trust. */
    public static final int BANDS = 10;

    /**
     * The memories of one source, agent or day.
     *
     * @param key a source's id, an agent's id, or a day in UTC as in ISO 8601
     */
    public record Group(String key, long memories, double meanTrust, long quarantined) {}

    private record Cell(
            @Nullable String day,
            @Nullable String source,
            String agent,
            long memories,
            double meanTrust,
            long quarantined) {}

    private record Reading(ChangeLog.Position at, List<Cell> cells) {}

    private static final String CELLS = """
            SELECT date(coalesce(created_at, stored_at) / 1000, 'unixepoch'), source, agent,
                count(*), avg(trust), sum(status = 'quarantined')
            FROM memory NOT INDEXED WHERE NOT erasing GROUP BY 1, 2, 3""";
    private static final Comparator<Group> LEAST_TRUSTED_FIRST =
            Comparator.comparingDouble(Group::meanTrust).thenComparing(Group::key);

    private final Caller caller;
    private final Database db;
    private volatile @Nullable Reading reading;

    TrustStatistics(Caller caller, Database db) {
        this.caller = caller;
        this.db = db;
    }

    /** How many memories have a trust from 0 up to 0.1, from 0.1 up to 0.2, and so on. The last band includes 1. */
    public List<Long> distribution() {
        caller.inspector();
        List<Long> bands = new ArrayList<>(Collections.nCopies(BANDS, 0L));
        db.read(sql -> sql.list(
                "SELECT min(CAST(trust * ?1 + 1e-6 AS INTEGER), ?1 - 1), count(*) FROM memory"
                        + " WHERE row NOT IN (SELECT row FROM memory WHERE status = 'erasing') GROUP BY 1",
                row -> bands.set(row.getInt(1), row.getLong(2)),
                BANDS));
        return List.copyOf(bands);
    }

    /** Today's trust in what was said on each day, oldest first. */
    public List<Group> byDay() {
        return groups(Cell::day, Comparator.comparing(Group::key));
    }

    /** The least trusted first. */
    public List<Group> bySource() {
        return groups(Cell::source, LEAST_TRUSTED_FIRST);
    }

    /** The least trusted first. */
    public List<Group> byAgent() {
        return groups(Cell::agent, LEAST_TRUSTED_FIRST);
    }

    private List<Group> groups(Function<Cell, @Nullable String> key, Comparator<Group> order) {
        Map<String, Group> groups = new HashMap<>();
        for (Cell cell : cells()) {
            String name = key.apply(cell);
            if (name != null) {
                groups.merge(
                        name, new Group(name, cell.memories, cell.meanTrust, cell.quarantined), TrustStatistics::join);
            }
        }
        return groups.values().stream().sorted(order).toList();
    }

    private static Group join(Group one, Group other) {
        long memories = one.memories + other.memories;
        double mean = one.meanTrust + (other.meanTrust - one.meanTrust) * other.memories / memories;
        return new Group(one.key, memories, mean, one.quarantined + other.quarantined);
    }

    /** Reads the whole table, so the three groupings share one reading until the vault changes. */
    private List<Cell> cells() {
        caller.inspector();
        return db.read(sql -> {
            ChangeLog.Position now = ChangeLog.head(sql);
            Reading last = reading;
            if (last == null || !last.at.equals(now)) {
                last = new Reading(
                        now,
                        sql.list(
                                CELLS,
                                row -> new Cell(
                                        row.getString(1),
                                        row.getString(2),
                                        row.getString(3),
                                        row.getLong(4),
                                        row.getDouble(5),
                                        row.getLong(6))));
                reading = last;
            }
            return last.cells;
        });
    }
}
