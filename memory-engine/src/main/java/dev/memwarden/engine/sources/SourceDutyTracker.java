package dev.memwarden.engine.sources;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Notes, while a source is read, which of its records have to go from it, and which of those are still there. */
final class SourceDutyTracker {
    private record Sighting(String place, List<String> erasures) {}

    private final Engine engine;
    private final String source;
    private final SourceRecords holdings;
    private final Set<RecordHashes> owed;
    private final Set<String> keys;
    private final Map<RecordHashes, Sighting> sighted = new HashMap<>();

    SourceDutyTracker(Engine engine, String source, SourceRecords holdings) {
        this.engine = engine;
        this.source = source;
        this.holdings = holdings;
        this.owed = new HashSet<>(engine.db()
                .read(sql -> sql.list(
                        "SELECT key, digest FROM source_duty WHERE source = ?",
                        row -> RecordHashes.of(row.getBytes(1), row.getBytes(2)),
                        source)));
        this.keys = owed.stream().map(RecordHashes::key).collect(Collectors.toSet());
    }

    /** An erasure may cover a suppressed record that it never saw: an edited line, or one in another file. */
    void met(RecordHashes marks, String place, Draft draft, boolean suppressed) {
        if (suppressed) {
            sighted.put(marks, new Sighting(place, CoveringErasures.of(engine, source, draft)));
        } else if (owed.contains(marks)) {
            sighted.putIfAbsent(marks, new Sighting(place, List.of()));
        }
    }

    /** Opens the duties whose records are there, and, after a flawless reading, settles those whose records are not. */
    void finish(boolean flawless) {
        if (owed.isEmpty() && sighted.isEmpty()) {
            return;
        }
        SourceDuties duties = engine.imports().sourceDuties();
        Set<String> present = sighted.keySet().stream().map(RecordHashes::key).collect(Collectors.toSet());
        List<String> gone =
                keys.stream().filter(key -> flawless && !present.contains(key)).toList();
        engine.db().run(sql -> {
            sighted.forEach((marks, sighting) -> open(sql, marks, sighting));
            int settled = duties.settle(sql, source, gone, SourceStanding.State.GONE_AT_SYNC, List.of());
            if (settled > 0) {
                engine.audit().append(sql, "source.confirm_gone", source, Map.of("records", settled));
            }
        });
    }

    private void open(Sql sql, RecordHashes marks, Sighting sighting) {
        if (owed.contains(marks)) {
            sql.update("""
                    UPDATE source_duty SET settled = NULL, settled_at = NULL, caveats = '', place = ?
                    WHERE source = ? AND key = ? AND digest = ?""", sighting.place, source, marks.keyBytes(), marks.digestBytes());
        }
        holdings.stillThere(sql, marks);
        sql.update(
                """
                INSERT OR IGNORE INTO source_duty (source, key, digest, case_id, cause, format, erasable, place, owed_at)
                SELECT source, ?2, ?3, erasure.value, 'erasure', format, erasable, ?4, ?5
                FROM source_part, json_each(?6) erasure WHERE source = ?1""",
                source,
                marks.keyBytes(),
                marks.digestBytes(),
                sighting.place,
                engine.clock().instant(),
                sighting.erasures);
    }
}
