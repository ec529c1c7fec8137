package dev.memwarden.engine.sources;

import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Notes, while a source is read, which of the records that have to go from it are still there. */
final class DutyWatch {
    private final Engine engine;
    private final String source;
    private final Set<Marks> owed;
    private final Set<String> keys;
    private final Map<Marks, String> fresh = new HashMap<>();

    DutyWatch(Engine engine, String source) {
        this.engine = engine;
        this.source = source;
        this.owed = new HashSet<>(engine.db()
                .read(sql -> sql.list(
                        "SELECT key, digest FROM source_duty WHERE source = ?",
                        row -> Marks.of(row.getBytes(1), row.getBytes(2)),
                        source)));
        this.keys = owed.stream().map(Marks::key).collect(Collectors.toSet());
    }

    /** A suppressed record is one that an erasure covers, such as an edited line that still names the person. */
    void met(Marks marks, String place, boolean suppressed) {
        if (keys.contains(marks.key()) || suppressed) {
            if (suppressed && !owed.contains(marks)) {
                fresh.put(marks, place);
            } else if (owed.contains(marks)) {
                fresh.putIfAbsent(marks, place);
            }
        }
    }

    /** Opens the duties whose records are there, and, after a flawless reading, settles those whose records are not. */
    void finish(boolean flawless) {
        if (owed.isEmpty()) {
            return;
        }
        SourceDuties duties = SourceDuties.of(engine);
        Set<String> present = fresh.keySet().stream().map(Marks::key).collect(Collectors.toSet());
        List<String> gone =
                keys.stream().filter(key -> flawless && !present.contains(key)).toList();
        duties.update(source, sql -> {
            fresh.forEach((marks, place) -> open(sql, marks, place));
            int settled = duties.settle(sql, source, gone, SourceStanding.State.GONE_AT_SYNC, List.of());
            if (settled > 0) {
                engine.audit().append(sql, "source.confirm_gone", source, Map.of("records", settled));
            }
        });
    }

    private void open(Sql sql, Marks marks, String place) {
        if (owed.contains(marks)) {
            sql.update(
                    "UPDATE source_duty SET settled = NULL, settled_at = NULL, caveats = '', place = ? WHERE source = ? AND key = ? AND digest = ?",
                    place,
                    source,
                    marks.keyBytes(),
                    marks.digestBytes());
            return;
        }
        // The vault does not tell which erasure suppressed it: it goes with the record's own, else with the latest.
        sql.update("""
                INSERT OR IGNORE INTO source_duty (source, key, digest, case_id, cause, format, erasable, place, owed_at)
                SELECT source, ?2, ?3, case_id, cause, format, erasable, ?4, owed_at FROM source_duty
                WHERE source = ?1 AND cause = 'erasure' ORDER BY key = ?2 DESC, owed_at DESC LIMIT 1""", source, marks.keyBytes(), marks.digestBytes(), place);
    }
}
