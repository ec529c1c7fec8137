package dev.memwarden.engine.privacy;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.personal.pii.PiiFinder;
import dev.memwarden.engine.personal.pii.PiiSpan;
import dev.memwarden.engine.personal.pii.PiiType;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of personal data in each memory. New memories are read when it is asked, not when they are stored. */
public final class PersonalDataIndex {
    private static final String POSITION = "privacy.inventoried";
    private static final int PAGE = 1000;

    private final Database db;
    private final MemoryRows rows;

    public PersonalDataIndex(Database db, MemoryRows rows) {
        this.db = db;
        this.rows = rows;
    }

    /** Forgets what was found, so that the next look reads every memory again. */
    public static void startAgain(Sql sql) {
        sql.update("DELETE FROM personal_data");
        sql.update("DELETE FROM setting WHERE key = ?", POSITION);
    }

    /** Narrows a filter to memories that hold a {@link PiiType}, or "any". */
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
        long newest = db.read(sql -> sql.number("SELECT max(row) FROM memory"));
        long from =
                db.read(sql -> Settings.get(sql, POSITION)).map(Long::parseLong).orElse(0L);
        for (; from < newest; from += PAGE) {
            progress.throwIfCancelled();
            progress.report("Looking for personal data", from, newest);
            readPage(from, Math.min(newest, from + PAGE));
        }
    }

    private void readPage(long after, long last) {
        Map<Long, Set<PiiType>> found =
                db.read(sql -> rows.where(sql, "row > ? AND row <= ?", after, last)).parallelStream()
                        .collect(Collectors.toMap(MemoryRow::row, row -> kindsIn(row.memory())));
        db.run(sql -> {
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
}
