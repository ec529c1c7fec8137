package dev.memwarden.engine.trust;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** Trust over the whole vault. */
@Api
public final class TrustStatistics {
    /** The number of equal bands into which {@link #distribution} divides trust. */
    public static final int BANDS = 10;

    /**
     * The memories of one source, agent or day.
     *
     * @param key a source's id, an agent's id, or a day in UTC as in ISO 8601
     */
    public record Group(String key, long memories, double meanTrust, long quarantined) {}

    private final Engine engine;

    TrustStatistics(Engine engine) {
        this.engine = engine;
    }

    /** How many memories have a trust from 0 up to 0.1, from 0.1 up to 0.2, and so on. The last band includes 1. */
    public List<Long> distribution() {
        engine.requirePerson();
        List<Long> bands = new ArrayList<>(Collections.nCopies(BANDS, 0L));
        engine.db()
                .read(sql -> sql.list(
                        "SELECT min(CAST(trust * ?1 + 1e-6 AS INTEGER), ?1 - 1), count(*) FROM memory WHERE status != 'erasing' GROUP BY 1",
                        row -> bands.set(row.getInt(1), row.getLong(2)),
                        BANDS));
        return List.copyOf(bands);
    }

    /** Today's trust in what was said on each day, oldest first. */
    public List<Group> byDay() {
        return groups("date(coalesce(created_at, stored_at) / 1000, 'unixepoch')", "1");
    }

    /** The least trusted first. */
    public List<Group> bySource() {
        return groups("source", "3, 1");
    }

    /** The least trusted first. */
    public List<Group> byAgent() {
        return groups("agent", "3, 1");
    }

    private List<Group> groups(String key, String order) {
        engine.requirePerson();
        String query = "SELECT " + key
                + " AS grouped, count(*), avg(trust), sum(status = 'quarantined') FROM memory NOT INDEXED"
                + " WHERE NOT erasing AND grouped IS NOT NULL GROUP BY 1 ORDER BY " + order;
        return engine.db()
                .read(sql -> sql.list(
                        query, row -> new Group(row.getString(1), row.getLong(2), row.getDouble(3), row.getLong(4))));
    }
}
