package dev.memwarden.engine.integrity;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.integrity.Verification.Area;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.ledger.Ledger;
import dev.memwarden.engine.slots.SlotChanges;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.TableSeals;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs every check. It changes nothing. */
public final class Verifier {
    private final Database db;
    private final Keyring keyring;
    private final MemoryRows rows;
    private final Seals seals;
    private final AuditChain audit;
    private final ChainHead chainHeads;
    private final Indexer indexer;
    private final Ledger ledger;

    public Verifier(
            Database db,
            Keyring keyring,
            MemoryRows rows,
            Seals seals,
            AuditChain audit,
            ChainHead chainHeads,
            Indexer indexer,
            Ledger ledger) {
        this.db = db;
        this.keyring = keyring;
        this.rows = rows;
        this.seals = seals;
        this.audit = audit;
        this.chainHeads = chainHeads;
        this.indexer = indexer;
        this.ledger = ledger;
    }

    /** {@code chainHead} is a file that was exported earlier, or null. */
    public Verification run(@Nullable Path chainHead, Progress progress) {
        SignedJson.Checked head = chainHead == null ? null : ChainHead.read(chainHead);
        Problems problems = new Problems();
        long[] counts = new long[3];
        problems.check(Area.FILE, found -> counts[0] = FileChecks.pages(db, keyring.databaseKeys(), progress, found));
        // Each check takes its own snapshot, so that one that meets damage does not stop the rest.
        Checks checks = (area, check) -> problems.check(
                area,
                found -> db.read(sql -> {
                    progress.throwIfCancelled();
                    check.accept(sql, found);
                    return true;
                }));
        checks.run(Area.FILE, FileChecks::structure);
        checks.run(Area.SCHEMA, FileChecks::schema);
        checks.run(Area.MEMORY, (sql, found) -> {
            counts[1] = sql.number("SELECT count(*) FROM memory");
            new RecordChecks(sql, rows, seals).seals(progress, found);
        });
        checks.run(Area.MEMORY, (sql, found) -> new RecordChecks(sql, rows, seals).census(found));
        checks.run(Area.FILE, new TableSeals(seals.hash())::verify);
        checks.run(Area.LINEAGE, (sql, found) -> new RecordChecks(sql, rows, seals).lineage(found));
        problems.check(Area.INDEX, found -> indexer.verify(progress).forEach(found));
        checks.run(Area.AUDIT, (sql, found) -> {
            counts[2] = audit.head(sql).number();
            audit.verify(sql, progress, found);
            if (head != null) {
                chainHeads.check(sql, head, found);
            }
        });
        checks.run(Area.KEYS, (sql, found) -> {
            if (SlotChanges.rolledBack(sql, keyring)) {
                found.accept("The key file was replaced by an older copy, which may have undone a revocation.");
            }
        });
        problems.check(Area.LEDGER, found -> ledger.problems().forEach(found));
        return new Verification(problems.list(), counts[0], counts[1], counts[2]);
    }

    /** For a vault that cannot be opened: says why, and which pages are bad. */
    public static Verification unopened(Database db, Keyring keyring, VaultException why, Progress progress) {
        Problems problems = new Problems();
        long[] pages = {0};
        problems.check(Area.FILE, found -> {
            found.accept(why.getMessage());
            pages[0] = FileChecks.pages(db, keyring.databaseKeys(), progress, found);
        });
        return new Verification(problems.list(), pages[0], 0, 0);
    }

    private interface Checks {
        void run(Area area, BiConsumer<Sql, Consumer<String>> check);
    }
}
