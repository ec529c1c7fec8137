package dev.memwarden.engine.health;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.metrics.Meter;
import dev.memwarden.engine.metrics.WalLimit;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.WritePath;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.function.LongSupplier;

/**
 * Proves that a write would get through. A test fact takes the whole write path and is recalled, in a transaction that
 * is rolled back so that nobody ever sees it. Then a mark is committed, and read through a newly opened connection.
 */
public final class Probe {
    private static final Scope SCOPE = new Scope("memwarden-probe", null, null, null, null);

    private final Path folder;
    private final Database db;
    private final Keyring keyring;
    private final Clock clock;
    private final WritePath writes;
    private final Indexer indexer;
    private final LongSupplier backlog;

    public Probe(
            Path folder,
            Database db,
            Keyring keyring,
            Clock clock,
            WritePath writes,
            Indexer indexer,
            LongSupplier backlog) {
        this.folder = folder;
        this.db = db;
        this.keyring = keyring;
        this.clock = clock;
        this.writes = writes;
        this.indexer = indexer;
        this.backlog = backlog;
    }

    public void run() {
        Resources.diskShortage(folder).ifPresent(shortage -> {
            throw new VaultException(VaultException.Reason.STORAGE, shortage);
        });
        writeAndRecall();
        commitAndReopen();
    }

    private void writeAndRecall() {
        String word = "probe" + Ids.random().replaceAll("\\d", "");
        Draft fact =
                Draft.note("The word for this health check is " + word + ".").withScope(SCOPE);
        writes.rehearse(fact, (sql, row) -> {
            // By its whole text: how near a random word alone comes to it is a matter of chance.
            if (!indexer.finds(sql, row, fact.text())) {
                throw failed("The probe's test fact was written but could not be recalled.");
            }
        });
    }

    private void commitAndReopen() {
        Instant now = clock.instant();
        long minute = Meter.minute(now);
        String mark = Ids.random();
        long waiting = backlog.getAsLong();

        db.maintain(locked -> {
            db.run(sql -> {
                if (!sql.exists("SELECT 1 FROM gauge WHERE minute >= ?", minute / 60 * 60)) {
                    Meter.compact(sql, now);
                }
                sql.update(
                        """
                        INSERT INTO gauge VALUES (?1, 0, ?2, ?3, ?4, ?5) ON CONFLICT (minute)
                        DO UPDATE SET mark = ?2, vault_bytes = ?3, wal_bytes = ?4, backlog = ?5""",
                        minute,
                        mark,
                        Resources.vaultBytes(folder),
                        WalLimit.file(folder).length(),
                        waiting);
            });
            try (Sql reopened = CipherConnections.open(folder.resolve(Database.FILE_NAME), keyring.databaseKeys())) {
                if (!reopened.exists("SELECT 1 FROM gauge WHERE minute = ? AND mark = ?", minute, mark)) {
                    throw failed("What the probe wrote was not there when the vault was opened again.");
                }
            }
            return db.write(
                    sql -> sql.update("UPDATE gauge SET probed_at = ? WHERE minute = ?", clock.instant(), minute));
        });
    }

    private static VaultException failed(String what) {
        return new VaultException(VaultException.Reason.OFFLINE, what + " Run \"memwarden verify\".");
    }
}
