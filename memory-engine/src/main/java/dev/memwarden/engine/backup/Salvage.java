package dev.memwarden.engine.backup;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.integrity.RecordChecks;
import dev.memwarden.engine.privacy.rights.Inventory;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.TableCopier;
import dev.memwarden.engine.store.TableSeals;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.List;

/** Fills an empty database with what can be read from a damaged one, and drops what fails its seal. */
final class Salvage {
    /** Tables whose first column is the row id, so that their rows can be read off loose pages. */
    private static final List<String> CARVED = List.of("memory", "audit");

    final List<String> incompleteTables = new ArrayList<>();
    long lostMemories;
    long lostAuditEntries;

    private final Database damaged;
    private final Engine target;
    private final Progress progress;
    private final TableSeals seals;

    Salvage(Database damaged, Engine target, Progress progress) {
        this.damaged = damaged;
        this.target = target;
        this.progress = progress;
        seals = target.tableSeals();
    }

    void run(Sql sql) {
        // The indexes are not sealed, so they are built again and not believed.
        List<String> tables = TableCopier.names(sql).stream()
                .filter(table -> !table.startsWith("index_"))
                .toList();
        for (String table : tables) {
            progress.throwIfCancelled();
            progress.report("Salvaging tables", tables.indexOf(table), tables.size());
            if (!TableCopier.copy(damaged, sql, table, "true") || seals.altered(damaged, table)) {
                incompleteTables.add(table);
            }
        }
        CARVED.stream().filter(incompleteTables::contains).forEach(table -> carve(sql, table));
        if (incompleteTables.stream().anyMatch(table -> table.startsWith("suppress") || table.equals("ledger_entry"))
                && target.privacy().ledger().exists()) {
            // These follow from the ledger, which is then applied again from its start.
            sql.script("DELETE FROM ledger_entry; DELETE FROM suppression; DELETE FROM suppressed");
        }
        if (incompleteTables.contains("personal_data")) {
            Inventory.startAgain(sql);
        }
        dropUnsealed(sql);
        AuditSalvage audit = new AuditSalvage(target, sql);
        lostAuditEntries = audit.replaceUnsound();
        lostMemories = audit.reconcile();
        audit.relink();
        TableCopier.dropOrphans(sql);
        TableCopier.skipUsedRowNumbers(sql);
        seals.reseal(sql);
    }

    /** Sound pages go first, so that a garbled row cannot take the place of a good one. */
    private void carve(Sql sql, String table) {
        List<String> columns = TableCopier.columns(sql, table);
        String insert = TableCopier.insert(table, columns).replace("OR REPLACE", "OR IGNORE");

        damaged.readRaw(file -> {
            CipherPages pages = new CipherPages(
                    file, CipherPages.keyOf(file, target.keyring().databaseKeys()));
            Carver carver = new Carver(pages);
            for (boolean sound : List.of(true, false)) {
                for (long number = 2; number <= pages.count(); number++) {
                    progress.throwIfCancelled();
                    if (pages.intact(number) == sound) {
                        carver.rows(number, columns.size()).forEach(row -> sql.update(insert, row));
                    }
                }
            }
            return true;
        });
    }

    private void dropUnsealed(Sql sql) {
        RecordChecks checks = new RecordChecks(sql, target.rows(), target.seals());
        List<Long> unsealed = sql.numbers("SELECT row FROM memory").stream()
                .filter(row -> !checks.intact(row))
                .toList();
        sql.update("DELETE FROM memory WHERE row IN " + Sql.LIST, unsealed);
        List<Runnable> deletions = new ArrayList<>();
        sql.each("SELECT child, parent, relation, seal FROM link", link -> {
            Object[] key = {link.getObject(1), link.getObject(2), link.getObject(3)};
            if (!RecordChecks.sealed(
                    target.seals(), link.getLong(1), link.getLong(2), link.getString(3), link.getBytes(4))) {
                deletions.add(
                        () -> sql.update("DELETE FROM link WHERE child = ? AND parent = ? AND relation = ?", key));
            }
        });
        deletions.forEach(Runnable::run);
    }
}
