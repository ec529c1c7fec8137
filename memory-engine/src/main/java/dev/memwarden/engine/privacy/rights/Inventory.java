package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.browse.FilterSql;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Which kinds of personal data the vault holds, and where. New memories are read when it is asked, not when stored. */
public final class Inventory {
    /** What to group by. */
    public enum By {
        USER,
        AGENT,
        SOURCE
    }

    /** How many memories of one user, agent or source hold each kind. */
    public record Row(String name, Map<PiiType, Long> memories) {}

    private static final String POSITION = "privacy.inventoried";
    private static final int PAGE = 1000;

    private final Engine engine;

    /** Forgets what was found, so that the next look reads every memory again. */
    public static void startAgain(Sql sql) {
        sql.update("DELETE FROM personal_data");
        sql.update("DELETE FROM setting WHERE key = ?", POSITION);
    }

    public Inventory(Engine engine) {
        this.engine = engine;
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

    public void narrow(Conditions where, String kind) {
        catchUp(Progress.NONE);
        if (kind.equalsIgnoreCase("any")) {
            where.and("row IN (SELECT memory FROM personal_data)");
        } else {
            where.and("row IN (SELECT memory FROM personal_data WHERE type = ?)", Texts.constant(PiiType.class, kind));
        }
    }

    /** Reads the memories that were stored since the last time. */
    public void catchUp(Progress progress) {
        long newest = engine.db().read(sql -> sql.number("SELECT max(row) FROM memory"));
        long from = engine.db()
                .read(sql -> Settings.get(sql, POSITION))
                .map(Long::parseLong)
                .orElse(0L);
        for (; from < newest; from += PAGE) {
            progress.throwIfCancelled();
            progress.report("Looking for personal data", from, newest);
            readPage(from, Math.min(newest, from + PAGE));
        }
    }

    private void readPage(long after, long last) {
        Map<Long, Set<PiiType>> found =
                engine.db().read(sql -> engine.rows().where(sql, "row > ? AND row <= ?", after, last)).parallelStream()
                        .collect(Collectors.toMap(MemoryRow::row, row -> kindsIn(row.memory())));
        engine.db().run(sql -> {
            found.forEach((row, kinds) -> kinds.forEach(kind -> sql.update(
                    "INSERT OR IGNORE INTO personal_data (type, memory) SELECT ?, row FROM memory WHERE row = ?",
                    kind,
                    row)));
            Settings.put(sql, POSITION, Long.toString(last));
        });
    }

    private static Set<PiiType> kindsIn(Memory memory) {
        return Stream.of(
                        Stream.of(memory.text()),
                        Stream.ofNullable(memory.speaker()),
                        memory.metadata().values().stream())
                .flatMap(Function.identity())
                .flatMap(text -> PiiFinder.find(text).stream())
                .map(PiiSpan::type)
                .collect(Collectors.toSet());
    }

    private List<Row> count(String name, MemoryFilter filter, Progress progress) {
        engine.requirePerson();
        catchUp(progress);
        Conditions where = FilterSql.conditions(engine, filter);
        Map<String, Map<PiiType, Long>> counts = new TreeMap<>();
        engine.db().read(sql -> {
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
