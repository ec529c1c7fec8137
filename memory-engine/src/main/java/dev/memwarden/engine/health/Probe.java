package dev.memwarden.engine.health;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.metrics.Meter;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Optional;

/**
 * Proves that a write would get through. A test fact takes the whole write path and is recalled, in a transaction that
 * is rolled back so that nobody ever sees it. Then a mark is committed, and read through a newly opened connection.
 */
public final class Probe {
    private static final Scope SCOPE = new Scope("memwarden-probe", null, null, null, null);

    private final Engine engine;

    public Probe(Engine engine) {
        this.engine = engine;
    }

    public static Optional<Instant> lastPassed(Sql sql) {
        return sql.first(
                "SELECT probed_at FROM gauge WHERE probed_at > 0 ORDER BY minute DESC LIMIT 1",
                row -> Instant.ofEpochMilli(row.getLong(1)));
    }

    static long backlog(Engine engine) {
        return engine.knowledge().consolidation().backlog();
    }

    public void run() {
        Resources.diskShortage(engine.folder()).ifPresent(shortage -> {
            throw new VaultException(VaultException.Reason.STORAGE, shortage);
        });
        writeAndRecall();
        commitAndReopen();
    }

    private void writeAndRecall() {
        String word = "probe" + Ids.random().replaceAll("\\d", "");
        Draft fact =
                Draft.note("The word for this health check is " + word + ".").withScope(SCOPE);
        engine.paths().writes().rehearse(fact, (sql, row) -> {
            if (!engine.paths().indexer().finds(sql, row, word)) {
                throw failed("The probe's test fact was written but could not be recalled.");
            }
        });
    }

    private void commitAndReopen() {
        Instant now = engine.clock().instant();
        long minute = Meter.minute(now);
        String mark = Ids.random();
        long backlog = backlog(engine);
        Path folder = engine.folder();
        engine.db().maintain(locked -> {
            engine.db().run(sql -> {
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
                        backlog);
            });
            try (Sql reopened = CipherConnections.open(
                    folder.resolve(Database.FILE_NAME), engine.keyring().databaseKeys())) {
                if (!reopened.exists("SELECT 1 FROM gauge WHERE minute = ? AND mark = ?", minute, mark)) {
                    throw failed("What the probe wrote was not there when the vault was opened again.");
                }
            }
            return engine.db()
                    .write(sql -> sql.update(
                            "UPDATE gauge SET probed_at = ? WHERE minute = ?",
                            engine.clock().instant(),
                            minute));
        });
    }

    private static VaultException failed(String what) {
        return new VaultException(VaultException.Reason.OFFLINE, what + " Run \"memwarden verify\".");
    }
}
