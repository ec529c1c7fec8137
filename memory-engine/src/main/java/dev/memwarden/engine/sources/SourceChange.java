package dev.memwarden.engine.sources;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.util.ArrayList;
import java.util.List;

/** What the latest import or sync did to one memory. */
public record SourceChange(Kind kind, Memory memory, String place) {
    /** How the source differed from the reading before. */
    public enum Kind {
        REMOVED,
        /** A new version, or another status. */
        CHANGED,
        ADDED
    }

    /** Up to the limit of each kind, since a first import adds everything. */
    static List<SourceChange> ofRun(MemoryRows rows, Sql sql, long run, int limit) {
        List<SourceChange> changes = new ArrayList<>();
        String query = """
                SELECT * FROM (SELECT iif(c.removal, 'removed', 'changed'), c.memory, r.place FROM source_change c
                               JOIN source_record r USING (memory, source) WHERE c.run = ?1 LIMIT ?2)
                UNION ALL SELECT * FROM (SELECT 'changed', r.memory, r.place FROM source_record r CROSS JOIN memory m
                               ON m.row = r.memory WHERE r.first_run = ?1 AND r.stored AND m.version > 1 LIMIT ?2)
                UNION ALL SELECT * FROM (SELECT 'added', r.memory, r.place FROM source_record r CROSS JOIN memory m
                               ON m.row = r.memory WHERE r.first_run = ?1 AND r.stored AND m.version = 1 LIMIT ?2)""";
        sql.each(
                query,
                found -> {
                    Kind kind = Texts.constant(Kind.class, found.getString(1));
                    String place = found.getString(3);
                    rows.byRow(sql, found.getLong(2))
                            .filter(row -> !row.erasing())
                            .ifPresent(row -> changes.add(new SourceChange(kind, row.memory(), place)));
                },
                run,
                limit);
        return changes;
    }
}
