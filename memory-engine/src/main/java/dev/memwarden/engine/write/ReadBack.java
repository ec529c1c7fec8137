package dev.memwarden.engine.write;

import dev.memwarden.engine.index.IndexEntry;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Checks that all of a write is there: the sealed row, its links, its index entries and its audit entry. */
public final class ReadBack {
    record Written(MemoryRow row, IndexEntry entry, long auditEntry) {}

    private final MemoryRows rows;
    private final Seals seals;
    private final Lineage lineage;
    private final Indexer indexer;

    public ReadBack(MemoryRows rows, Seals seals, Lineage lineage, Indexer indexer) {
        this.rows = rows;
        this.seals = seals;
        this.lineage = lineage;
        this.indexer = indexer;
    }

    boolean finds(Sql sql, List<Written> written) {
        Map<MemoryRow, IndexEntry> entries = new HashMap<>();
        written.forEach(one -> entries.put(one.row(), one.entry()));
        return written.stream().allMatch(one -> isThere(sql, one)) && indexer.holds(sql, entries);
    }

    private boolean isThere(Sql sql, Written written) {
        MemoryRow expected = written.row();
        return rows.byId(sql, expected.id())
                        .filter(found -> Arrays.equals(found.seal(), expected.seal()) && seals.intact(found))
                        .filter(found -> found.parents() == lineage.countSources(sql, found.row()))
                        .isPresent()
                && sql.exists(
                        "SELECT 1 FROM audit WHERE number = ? AND subject = ?", written.auditEntry(), expected.id());
    }
}
