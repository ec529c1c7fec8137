package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.Connectors;
import dev.memwarden.engine.connector.Eraser.Background;
import dev.memwarden.engine.connector.StoreFormat;
import dev.memwarden.engine.store.Sql;
import java.util.Set;

/** Looks up what a database's cleaning has to know beyond the records that go. */
final class Backgrounds {
    private Backgrounds() {}

    static Background of(Sql sql, String source, Connectors connectors) {
        return new Background(
                strings(
                        sql,
                        "SELECT uuid FROM source_duty WHERE uuid IS NOT NULL AND format IN " + Sql.LIST,
                        connectors.idsOf(StoreFormat.Half.STORE, StoreFormat.Half.HISTORY)),
                strings(sql, """
                        SELECT m.source_id FROM source_part p CROSS JOIN source_record r ON r.source = p.source
                        CROSS JOIN memory m ON m.row = r.memory WHERE p.source = ? AND p.format IN (SELECT value FROM json_each(?)) AND r.stated = 'active'
                        AND m.source_id IS NOT NULL AND NOT m.erasing AND NOT EXISTS (SELECT 1 FROM source_duty d
                            WHERE d.source = r.source AND d.key = r.key AND d.digest = r.digest AND d.cause = 'poisoning')""", source, connectors.idsOf(StoreFormat.Half.HISTORY)),
                strings(sql, """
                        SELECT DISTINCT substr(place, 7, instr(place, ', row ') - 7)
                        FROM (SELECT place FROM source_record WHERE source = ?1 UNION ALL SELECT place FROM source_duty WHERE source = ?1)
                        WHERE place LIKE 'table %, row %'""", source));
    }

    private static Set<String> strings(Sql sql, String query, Object... values) {
        return Set.copyOf(sql.list(query, row -> row.getString(1), values));
    }
}
