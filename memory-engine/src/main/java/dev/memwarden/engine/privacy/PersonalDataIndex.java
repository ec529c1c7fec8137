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
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The kinds of personal data in each memory. Each is read once, after it was stored, so that no write waits for the model. */
public final class PersonalDataIndex {
    /** The last row that was read, a space, and the edition of the finder that read it. */
    private static final String POSITION = "privacy.inventoried";

    private static final int PAGE = 100;
    private static final int FEW = 16;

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
        long first = position();
        for (long done = first; done < newest; ) {
            progress.throwIfCancelled();
            progress.report("Looking for personal data", done - first, newest - first);
            List<MemoryRow> page = after(done, PAGE);
            if (page.isEmpty()) {
                return;
            }
            done = read(page.parallelStream());
        }
    }

    /** Reads a few of those memories, on this thread alone. */
    public void readAhead() {
        List<MemoryRow> page = after(position(), FEW);
        if (!page.isEmpty()) {
            read(page.stream());
        }
    }

    private long position() {
        String[] position =
                db.read(sql -> Settings.get(sql, POSITION)).orElse("").split(" ", 2);
        return position.length == 2 && position[1].equals(PiiFinder.edition()) ? Long.parseLong(position[0]) : 0;
    }

    private List<MemoryRow> after(long row, int count) {
        return db.read(sql ->
                rows.where(sql, "row IN (SELECT row FROM memory WHERE row > ? ORDER BY row LIMIT ?)", row, count));
    }

    /** Returns the last row. */
    private long read(Stream<MemoryRow> page) {
        Map<Long, Set<PiiType>> found = page.collect(Collectors.toMap(MemoryRow::row, row -> kindsIn(row.memory())));
        long last = Collections.max(found.keySet());
        db.run(sql -> {
            sql.update("DELETE FROM personal_data WHERE memory IN " + Sql.LIST, List.copyOf(found.keySet()));
            found.forEach((row, kinds) -> kinds.forEach(kind -> sql.update(
                    "INSERT INTO personal_data (type, memory) SELECT ?, row FROM memory WHERE row = ?", kind, row)));
            Settings.put(sql, POSITION, last + " " + PiiFinder.edition());
        });
        return last;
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
