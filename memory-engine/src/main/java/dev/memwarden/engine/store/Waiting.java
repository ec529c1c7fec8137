package dev.memwarden.engine.store;

import dev.memwarden.engine.Origin;
import java.util.Collection;
import java.util.List;

/** The memories that are stored and acknowledged, but that the models have still to embed and screen. */
public final class Waiting {
    /** In place of a model's tag in the memory's index entry, which is sealed. */
    public static final int NO_MODEL = 0;

    private static final String ALL = "SELECT memory FROM index_entry e WHERE model = 0";

    private Waiting() {}

    public static boolean is(Sql sql, long row) {
        return sql.exists(ALL + " AND memory = ?", row);
    }

    /** Whether it came from outside and is not screened yet, so that no agent may be served it. */
    public static boolean isUnscreened(Sql sql, MemoryRow row) {
        return row.memory().origin().compareTo(Origin.AGENT) > 0 && is(sql, row.row());
    }

    public static List<Long> all(Sql sql) {
        return sql.numbers(ALL);
    }

    public static List<Long> in(Sql sql, Collection<Long> spaces, boolean onlyFromOutside) {
        String outside = " AND (SELECT origin NOT IN ('officer', 'user', 'agent') FROM memory WHERE row = e.memory)";
        // The plus keeps SQLite on the index of waiting entries, and off the whole of a space.
        return sql.numbers(ALL + " AND +space IN " + Sql.LIST + (onlyFromOutside ? outside : ""), spaces);
    }
}
