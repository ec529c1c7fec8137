package dev.memwarden.engine.backup;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Takes the right values of rectifications from the vault that is being replaced, since the ledger holds no text. */
final class Corrections {

    private Corrections() {}

    /** Stores each as the next version. The ledger's replay then removes the wrong ones. */
    static void carryOver(Engine old, Engine restored) {
        List<String> wrong = restored.privacy().ledger().unapplied().stream()
                .filter(LedgerEntry::corrects)
                .flatMap(entry -> entry.memories().stream())
                .toList();
        Map<String, MemoryRow> latest = new LinkedHashMap<>();
        restored.db()
                .read(sql ->
                        restored.rows().where(sql, "source IS NOT NULL AND id IN " + Sql.LIST + " ORDER BY row", wrong))
                .forEach(row -> latest.put(row.memory().firstId(), row));
        latest.forEach((firstId, row) -> correction(old, firstId).ifPresent(right -> store(restored, row, right)));
    }

    /** A rectification leaves no earlier version, so the oldest that remains is the corrected one. */
    private static Optional<Memory> correction(Engine old, String firstId) {
        try {
            return old.db().read(sql -> old.rows().versions(sql, firstId)).stream()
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

    private static void store(Engine restored, MemoryRow wrong, Memory right) {
        MemoryState today = right.state();
        Draft draft = Draft.revising(right, right.text())
                .replacing(wrong.id())
                .withLifecycle(wrong.state().lifecycle())
                .withLinks(restored.db().read(sql -> restored.lineage().links(sql, wrong.row())));
        restored.paths().writes().write(wrong.memory().source(), draft, (sql, given, row) -> {
            restored.states()
                    .change(
                            sql,
                            row.row(),
                            state -> state.withQuarantined(state.quarantined() || today.quarantined())
                                    .withRestricted(state.restricted() || today.restricted()));
            restored.audit().append(sql, "privacy.rectify", row, Map.of());
        });
    }
}
