package dev.memwarden.engine.sources;

import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.readers.format.Mem0History;
import dev.memwarden.readers.format.Mem0Qdrant;
import dev.memwarden.readers.format.Mem0Store;
import dev.memwarden.readers.format.Mnemosyne;
import dev.memwarden.readers.format.PostgresTables;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * What other systems derive from a record and link to it by its id: Mem0's history of a memory, and Mnemosyne's summaries
 * and facts. These name no user, and often nobody at all.
 */
public final class SourceKin {
    static final List<String> MEM0_STORES = List.of(Mem0Store.ID, Mem0Qdrant.ID, PostgresTables.ID);

    private static final Pattern BETWEEN_IDS = Pattern.compile("[\\s,\\[\\]\"]+");
    private static final String RECORDS = " FROM source_part p CROSS JOIN source_record r ON r.source = p.source"
            + " CROSS JOIN memory m ON m.row = r.memory WHERE NOT m.erasing AND ";

    /** Mem0's ids hold across sources, and Mnemosyne's within one. */
    private record Parent(String source, String id) {}

    private final Map<Parent, List<Long>> children = new HashMap<>();

    SourceKin(Sql sql) {
        sql.each(
                "SELECT m.row, m.source_id" + RECORDS + "p.format = ? AND m.source_id IS NOT NULL",
                row -> add(new Parent("", row.getString(2)), row.getLong(1)),
                Mem0History.ID);
        sql.each(
                "SELECT m.row, p.source, coalesce(nullif(m.metadata, '') ->> ?, '')" + RECORDS + "p.format = ?",
                row -> {
                    for (String id : BETWEEN_IDS.split(row.getString(3), -1)) {
                        add(new Parent(row.getString(2), id), row.getLong(1));
                    }
                },
                "$." + Mnemosyne.SUMMARY_OF,
                Mnemosyne.ID);
    }

    /** The rows given, then all that falls with them, by the vault's own links and by those of their sources. */
    public static Set<Long> withDependents(Lineage lineage, Sql sql, Collection<Long> rows) {
        return new SourceKin(sql).closure(lineage, sql, rows);
    }

    Set<Long> closure(Lineage lineage, Sql sql, Collection<Long> rows) {
        Set<Long> falling = lineage.withDependents(sql, rows);
        while (!children.isEmpty() && falling.addAll(childrenOf(sql, falling))) {
            falling = lineage.withDependents(sql, falling);
        }
        return falling;
    }

    /** What was derived from the record that has this id in that source. */
    List<Long> childrenOf(String format, String source, String id) {
        if (MEM0_STORES.contains(format)) {
            return children.getOrDefault(new Parent("", id), List.of());
        }
        // A derived row's id starts with its table. Mere numbers repeat from table to table, and nothing links to them.
        String own = id.matches(".*/\\d+") ? id : id.substring(id.indexOf('/') + 1);
        return children.getOrDefault(new Parent(source, own), children.getOrDefault(new Parent(source, id), List.of()));
    }

    private List<Long> childrenOf(Sql sql, Collection<Long> rows) {
        List<Long> found = new ArrayList<>();
        sql.each(
                "SELECT p.format, p.source, m.source_id FROM source_record r CROSS JOIN source_part p ON p.source = r.source"
                        + " CROSS JOIN memory m ON m.row = r.memory WHERE m.source_id IS NOT NULL AND r.memory IN "
                        + Sql.LIST,
                row -> found.addAll(childrenOf(row.getString(1), row.getString(2), row.getString(3))),
                rows);
        return found;
    }

    private void add(Parent parent, long child) {
        if (!parent.id.isEmpty()) {
            children.computeIfAbsent(parent, any -> new ArrayList<>()).add(child);
        }
    }
}
