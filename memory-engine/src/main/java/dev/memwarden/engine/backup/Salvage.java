package dev.memwarden.engine.backup;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.integrity.RecordChecks;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.privacy.PersonalDataIndex;
import dev.memwarden.engine.store.CipherPages;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.TableCopier;
import dev.memwarden.engine.store.TableSeals;
import java.time.Clock;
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
    private final Keyring keyring;
    private final MemoryRows rows;
    private final Seals seals;
    private final AuditChain chain;
    private final Clock clock;
    private final Progress progress;

    Salvage(
            Database damaged,
            Keyring keyring,
            MemoryRows rows,
            Seals seals,
            AuditChain chain,
            Clock clock,
            Progress progress) {
        this.damaged = damaged;
        this.keyring = keyring;
        this.rows = rows;
        this.seals = seals;
        this.chain = chain;
        this.clock = clock;
        this.progress = progress;
    }

    void run(Sql sql, boolean hasLedger) {
        TableSeals tableSeals = new TableSeals(seals.hash());
        // The indexes are not sealed, so they are built again and not believed.
        List<String> tables = TableCopier.names(sql).stream()
                .filter(table -> !table.startsWith("index_"))
                .toList();
        for (String table : tables) {
            progress.throwIfCancelled();
            progress.report("Salvaging tables", tables.indexOf(table), tables.size());
            if (!TableCopier.copy(damaged, sql, table, "true") || tableSeals.altered(damaged, table)) {
                incompleteTables.add(table);
            }
        }
        CARVED.stream().filter(incompleteTables::contains).forEach(table -> carve(sql, table));
        if (incompleteTables.stream().anyMatch(table -> table.startsWith("suppress") || table.equals("ledger_entry"))
                && hasLedger) {
            // These follow from the ledger, which is then applied again from its start.
            sql.script("DELETE FROM ledger_entry; DELETE FROM suppression; DELETE FROM suppressed");
        }
        if (incompleteTables.contains("personal_data")) {
            PersonalDataIndex.startAgain(sql);
        }
        dropUnsealed(sql);
        AuditSalvage audit = new AuditSalvage(
                sql, chain, seals.hash(), clock, keyring.actor().id());
        lostAuditEntries = audit.replaceUnsound();
        lostMemories = audit.reconcile();
        audit.relink();
        TableCopier.dropOrphans(sql);
        TableCopier.skipUsedRowNumbers(sql);
        tableSeals.reseal(sql);
    }

    /** Sound pages go first, so that a garbled row cannot take the place of a good one. */
    private void carve(Sql sql, String table) {
        List<String> columns = TableCopier.columns(sql, table);
        String insert = TableCopier.insert(table, columns).replace("OR REPLACE", "OR IGNORE");

        damaged.readRaw(file -> {
            CipherPages pages = new CipherPages(file, CipherPages.keyOf(file, keyring.databaseKeys()));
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
        RecordChecks checks = new RecordChecks(sql, rows, seals);
        List<Long> unsealed = sql.numbers("SELECT row FROM memory").stream()
                .filter(row -> !checks.intact(row))
                .toList();
        sql.update("DELETE FROM memory WHERE row IN " + Sql.LIST, unsealed);
        List<Runnable> deletions = new ArrayList<>();
        sql.each("SELECT child, parent, relation, seal FROM link", link -> {
            Object[] key = {link.getObject(1), link.getObject(2), link.getObject(3)};
            if (!RecordChecks.sealed(seals, link.getLong(1), link.getLong(2), link.getString(3), link.getBytes(4))) {
                deletions.add(
                        () -> sql.update("DELETE FROM link WHERE child = ? AND parent = ? AND relation = ?", key));
            }
        });
        deletions.forEach(Runnable::run);
    }
}
