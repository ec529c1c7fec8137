package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes the files forget what was deleted: index terms, statistics, free pages, the WAL, caches and local copies. */
public final class Purge {
    private static final int WAIT_FOR_READERS_MILLIS = 5000;

    private final Engine engine;

    public Purge(Engine engine) {
        this.engine = engine;
    }

    /** Returns what prevented the purge, if anything did. */
    public Optional<String> run() {
        return engine.db().maintain(this::run);
    }

    /** {@link #run()}, for a caller that holds the write lock with no transaction open. */
    Optional<String> run(Sql locked) {
        Map<String, Subject> subjects =
                Pending.all(engine).stream().collect(Collectors.toMap(Pending::id, Pending::subject));
        if (!subjects.isEmpty()) {
            engine.db().run(Approvals::dropQuotations);
        }
        engine.paths().copies().carryLedger(copy -> copy.privacy().recovery().finish(subjects, Progress.NONE));
        return clearDatabase(locked, true)
                ? Optional.empty()
                : Optional.of("Another program is reading the vault, so older copies of its pages could not be cleared."
                        + " Close that program, then finish the erasure.");
    }

    /** The database's part of a purge, under the write lock. False if a reader kept the WAL from being cleared. */
    public boolean clearDatabase(Sql locked, boolean rewritesFile) {
        engine.db().run(sql -> {
            engine.paths().indexer().purge(sql);
            if (sql.exists("SELECT 1 FROM sqlite_schema WHERE name = 'sqlite_stat4'")) {
                sql.update("DELETE FROM sqlite_stat4");
            }
        });
        if (rewritesFile) {
            locked.script("VACUUM");
        }
        return checkpoint(locked);
    }

    /** Rebuilds what was summarised from removed memories. If that fails, the work stays in consolidation's queue. */
    public static void rebuildSummaries(Engine engine, Set<Long> spaces) {
        try {
            engine.knowledge().consolidation().rebuildSummaries(spaces);
        } catch (VaultException fault) {
            engine.warn("Summaries will be rebuilt later. " + fault.getMessage());
        }
    }

    /** A checkpoint that a reader blocks raises no error, and says so only in its result. */
    static boolean checkpoint(Sql locked) {
        long usualWait = locked.number("PRAGMA busy_timeout");
        locked.script("PRAGMA busy_timeout = " + WAIT_FOR_READERS_MILLIS);
        try {
            return locked.number("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
        } finally {
            locked.script("PRAGMA busy_timeout = " + usualWait);
        }
    }
}
