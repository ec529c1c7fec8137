package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.privacy.PersonalDataIndex;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.text.Texts;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Which kinds of personal data the vault holds, and where.  */
public final class Inventory {
    /** What to group by. */
    public enum By {
        USER,
        AGENT,
        SOURCE
    }

    /** How many memories of one user, agent or source hold each kind. */
    public record Row(String name, Map<PiiType, Long> memories) {}

    private final Caller caller;
    private final Database db;
    private final PersonalDataIndex index;
    private final Function<MemoryFilter, Conditions> filters;

    public Inventory(Caller caller, Database db, PersonalDataIndex index, Function<MemoryFilter, Conditions> filters) {
        this.caller = caller;
        this.db = db;
        this.index = index;
        this.filters = filters;
    }

    /** How many of the filter's memories hold each kind. Kinds that none holds are left out. */
    public Map<PiiType, Long> totals(MemoryFilter filter, Progress progress) {
        return count("''", filter, progress).stream()
                .findFirst()
                .map(Row::memories)
                .orElse(Map.of());
    }

    /** By name. */
    public List<Row> by(By by, MemoryFilter filter, Progress progress) {
        String source = "coalesce((SELECT name FROM source WHERE source.id = memory.source), '(derived)')";
        return count(by == By.SOURCE ? source : Texts.word(by), filter, progress);
    }

    /** Reads a few memories that are not counted yet. An idle program calls it, so that the next count is quick. */
    public void readAhead() {
        caller.inspector();
        index.readAhead();
    }

    private List<Row> count(String name, MemoryFilter filter, Progress progress) {
        caller.inspector();
        index.catchUp(progress);
        Conditions where = filters.apply(filter);
        Map<String, Map<PiiType, Long>> counts = new TreeMap<>();
        db.read(sql -> {
            sql.each(
                    "SELECT " + name + ", type, count(*) FROM personal_data JOIN memory ON row = memory WHERE "
                            + where.sql() + " GROUP BY 1, 2",
                    row -> counts.computeIfAbsent(row.getString(1), any -> new EnumMap<>(PiiType.class))
                            .put(Texts.constant(PiiType.class, row.getString(2)), row.getLong(3)),
                    where.arguments());
            return true;
        });
        return counts.entrySet().stream()
                .map(row -> new Row(row.getKey(), row.getValue()))
                .toList();
    }
}
