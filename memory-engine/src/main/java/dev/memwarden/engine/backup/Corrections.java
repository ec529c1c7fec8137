package dev.memwarden.engine.backup;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.write.WritePath;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes the right values of rectifications from the vault that is being replaced, since the ledger holds no text. */
final class Corrections {

    private final Database db;
    private final MemoryRows rows;
    private final StateChanges states;
    private final Lineage lineage;
    private final AuditChain audit;
    private final WritePath writes;

    Corrections(
            Database db, MemoryRows rows, StateChanges states, Lineage lineage, AuditChain audit, WritePath writes) {
        this.db = db;
        this.rows = rows;
        this.states = states;
        this.lineage = lineage;
        this.audit = audit;
        this.writes = writes;
    }

    /** Stores each as the next version. The ledger's replay then removes the wrong ones. */
    void carryOver(Database old, List<LedgerEntry> unapplied) {
        List<String> wrong = unapplied.stream()
                .filter(LedgerEntry::corrects)
                .flatMap(entry -> entry.memories().stream())
                .toList();
        Map<String, MemoryRow> latest = new LinkedHashMap<>();
        db.read(sql -> rows.where(sql, "source IS NOT NULL AND id IN " + Sql.LIST + " ORDER BY row", wrong))
                .forEach(row -> latest.put(row.memory().firstId(), row));
        latest.forEach((firstId, row) -> correction(old, firstId).ifPresent(right -> store(row, right)));
    }

    /** A rectification leaves no earlier version, so the oldest that remains is the corrected one. */
    private Optional<Memory> correction(Database old, String firstId) {
        try {
            return old.read(sql -> rows.versions(sql, firstId)).stream()
                    .filter(row -> !row.erasing())
                    .map(MemoryRow::memory)
                    .findFirst();
        } catch (VaultException e) {
            if (e.reason() == VaultException.Reason.BUSY) {
                throw e;
            }
            return Optional.empty();
        }
    }

    private void store(MemoryRow wrong, Memory right) {
        MemoryState today = right.state();
        Draft draft = Draft.revising(right, right.text())
                .replacing(wrong.id())
                .withLifecycle(wrong.state().lifecycle())
                .withLinks(db.read(sql -> lineage.links(sql, wrong.row())));
        writes.write(wrong.memory().source(), draft, (sql, given, row) -> {
            states.change(
                    sql,
                    row.row(),
                    state -> state.withQuarantined(state.quarantined() || today.quarantined())
                            .withRestricted(state.restricted() || today.restricted()));
            audit.append(sql, "privacy.rectify", row, Map.of());
        });
    }
}
