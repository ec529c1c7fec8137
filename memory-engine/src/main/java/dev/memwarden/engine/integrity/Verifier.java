package dev.memwarden.engine.integrity;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.integrity.Verification.Area;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SignedJson;
import dev.memwarden.engine.slots.Keys;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.nio.file.Path;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs every check. It changes nothing. */
public final class Verifier {
    private Verifier() {}

    public static Verification run(Engine engine, @Nullable Path chainHead, Progress progress) {
        SignedJson.Checked head = chainHead == null ? null : ChainHead.read(chainHead);
        Problems problems = new Problems();
        long[] counts = new long[3];
        problems.check(
                Area.FILE,
                found -> counts[0] =
                        FileChecks.pages(engine.db(), engine.keyring().databaseKeys(), progress, found));
        // Each check takes its own snapshot, so that one that meets damage does not stop the rest.
        Checks checks = (area, check) -> problems.check(
                area,
                found -> engine.db().read(sql -> {
                    progress.throwIfCancelled();
                    check.accept(sql, found);
                    return true;
                }));
        checks.run(Area.FILE, FileChecks::structure);
        checks.run(Area.SCHEMA, FileChecks::schema);
        checks.run(Area.MEMORY, (sql, found) -> {
            counts[1] = sql.number("SELECT count(*) FROM memory");
            new RecordChecks(engine, sql).seals(progress, found);
        });
        checks.run(Area.MEMORY, (sql, found) -> new RecordChecks(engine, sql).census(found));
        checks.run(Area.FILE, engine.tableSeals()::verify);
        checks.run(Area.LINEAGE, (sql, found) -> new RecordChecks(engine, sql).lineage(found));
        problems.check(
                Area.INDEX, found -> engine.paths().indexer().verify(progress).forEach(found));
        checks.run(Area.AUDIT, (sql, found) -> {
            counts[2] = engine.audit().head(sql).number();
            engine.audit().verify(sql, progress, found);
            if (head != null) {
                ChainHead.check(engine, sql, head, found);
            }
        });
        checks.run(Area.KEYS, (sql, found) -> {
            if (Keys.rolledBack(sql, engine.keyring())) {
                found.accept("The key file was replaced by an older copy, which may have undone a revocation.");
            }
        });
        problems.check(
                Area.LEDGER, found -> engine.privacy().ledger().problems().forEach(found));
        return new Verification(problems.list(), counts[0], counts[1], counts[2]);
    }

    /** For a vault that cannot be opened: says why, and which pages are bad. */
    static Verification unopened(Path folder, Keyring keyring, VaultException why, Progress progress) {
        Problems problems = new Problems();
        long[] pages = {0};
        problems.check(Area.FILE, found -> {
            found.accept(why.getMessage());
            try (Database db = new Database(
                    folder, keyring::databaseKeys, VaultOptions.defaults().journalSizeLimit())) {
                pages[0] = FileChecks.pages(db, keyring.databaseKeys(), progress, found);
            }
        });
        return new Verification(problems.list(), pages[0], 0, 0);
    }

    private interface Checks {
        void run(Area area, BiConsumer<Sql, Consumer<String>> check);
    }
}
