package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.Connectors;
import dev.memwarden.engine.connector.StoreFormat;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What other systems derive from a record and link to it by its id: a memory's history, or summaries
 * and facts. These name no user, and often nobody at all.
 */
public final class SourceKin {

    private static final Pattern BETWEEN_IDS = Pattern.compile("[\\s,\\[\\]\"]+");
    private static final String RECORDS = " FROM source_part p CROSS JOIN source_record r ON r.source = p.source"
            + " CROSS JOIN memory m ON m.row = r.memory WHERE NOT m.erasing AND ";

    /** The source is empty for a history, whose ids hold across sources. */
    private record Parent(String source, String id) {}

    private final Map<Parent, List<Long>> children = new HashMap<>();

    private final Connectors connectors;

    SourceKin(Sql sql, Connectors connectors) {
        this.connectors = connectors;
        sql.each(
                "SELECT m.row, m.source_id" + RECORDS + "m.source_id IS NOT NULL AND p.format IN " + Sql.LIST,
                row -> add(new Parent("", row.getString(2)), row.getLong(1)),
                connectors.idsOf(StoreFormat.Half.HISTORY));
        for (StoreFormat format : connectors.formats()) {
            format.parentsField()
                    .ifPresent(field -> sql.each(
                            "SELECT m.row, p.source, coalesce(nullif(m.metadata, '') ->> ?, '')" + RECORDS
                                    + "p.format = ?",
                            row -> {
                                for (String id : BETWEEN_IDS.split(row.getString(3), -1)) {
                                    add(new Parent(row.getString(2), id), row.getLong(1));
                                }
                            },
                            "$." + field,
                            format.id()));
        }
    }

    /** The rows given, then all that falls with them, by the vault's own links and by those of their sources. */
    public static Set<Long> withDependents(Lineage lineage, Sql sql, Collection<Long> rows) {
        return new SourceKin(sql, Connectors.installed()).closure(lineage, sql, rows);
    }

    Set<Long> closure(Lineage lineage, Sql sql, Collection<Long> rows) {
        Set<Long> falling = lineage.withDependents(sql, rows);
        while (!children.isEmpty() && falling.addAll(childrenOf(sql, falling))) {
            falling = lineage.withDependents(sql, falling);
        }
        return falling;
    }

    /** What was derived from the record that has this id in that source. */
    List<Long> childrenOf(StoreFormat format, String source, String id) {
        if (format.half() == StoreFormat.Half.STORE) {
            return historyOf(id);
        }
        String own = format.idAsParent(id);
        return children.getOrDefault(new Parent(source, own), children.getOrDefault(new Parent(source, id), List.of()));
    }

    List<Long> historyOf(String id) {
        return children.getOrDefault(new Parent("", id), List.of());
    }

    private List<Long> childrenOf(Sql sql, Collection<Long> rows) {
        List<Long> found = new ArrayList<>();
        sql.each(
                "SELECT p.format, p.source, m.source_id FROM source_record r CROSS JOIN source_part p ON p.source = r.source"
                        + " CROSS JOIN memory m ON m.row = r.memory WHERE m.source_id IS NOT NULL AND r.memory IN "
                        + Sql.LIST,
                row -> found.addAll(
                        childrenOf(connectors.format(row.getString(1)), row.getString(2), row.getString(3))),
                rows);
        return found;
    }

    private void add(Parent parent, long child) {
        if (!parent.id.isEmpty()) {
            children.computeIfAbsent(parent, any -> new ArrayList<>()).add(child);
        }
    }
}
