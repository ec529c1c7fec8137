package dev.memwarden.engine.write;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The steps under the lock: check again, store with the audit entry in one transaction, and read back. */
public final class Committer {

    private static final int BULK = 32;

    private final Database db;
    private final RowWriter writer;
    private final ReadBack readBack;
    private final Pipeline pipeline;
    private final long journalSizeLimit;

    public Committer(Database db, RowWriter writer, ReadBack readBack, Pipeline pipeline, long journalSizeLimit) {
        this.db = db;
        this.writer = writer;
        this.readBack = readBack;
        this.pipeline = pipeline;
        this.journalSizeLimit = journalSizeLimit;
    }

    List<WriteResult> commit(Caller.Checked author, @Nullable String source, List<Prepared> batch, WriteHook hook) {
        if (batch.stream().allMatch(Prepared.Settled.class::isInstance)) {
            return batch.stream()
                    .map(settled -> ((Prepared.Settled) settled).result())
                    .toList();
        }
        return commit(author, at -> source, batch, hook, (sql, results) -> {});
    }

    List<WriteResult> commit(
            Caller.Checked author,
            IntFunction<@Nullable String> sourceAt,
            List<Prepared> batch,
            WriteHook hook,
            BiConsumer<Sql, List<WriteResult>> last) {
        String source = batch.isEmpty() ? null : sourceAt.apply(0);
        // The lock is kept for the read-back, so that no other process can have erased what is looked for.
        return db.maintain(locked -> {
            fit(locked, batch.size());
            List<ReadBack.Written> written = new ArrayList<>();
            List<WriteResult> results = db.write(author, sql -> {
                List<WriteResult> outcomes = new ArrayList<>();
                for (Prepared item : batch) {
                    outcomes.add(
                            item instanceof Prepared.Ready ready
                                    ? writer.store(sql, sourceAt.apply(outcomes.size()), ready, hook, written)
                                    : ((Prepared.Settled) item).result());
                }
                last.accept(sql, outcomes);
                // Found here, a dropped part takes the rest back with it. Found after the commit, it cannot.
                sql.flush();
                if (!readBack.finds(sql, written)) {
                    throw notVerified(source);
                }
                return outcomes;
            });
            if (!db.readBack(sql -> readBack.finds(sql, written))) {
                throw notVerified(source);
            }
            return results;
        });
    }

    /** Stores the draft, checks it, shows it to the witness, and leaves nothing behind. */
    void rehearse(Prepared.Ready ready, BiConsumer<Sql, MemoryRow> witness) {
        db.rehearse(sql -> {
            List<ReadBack.Written> written = new ArrayList<>();
            writer.store(sql, null, ready, WriteHook.NONE, written);
            sql.flush();
            if (written.isEmpty() || !readBack.finds(sql, written)) {
                throw notVerified(null);
            }
            witness.accept(sql, written.get(0).row());
            return true;
        });
    }

    private void fit(Sql sql, int writes) {
        if (writes >= BULK) {
            CipherConnections.fitToBulkWrites(sql, journalSizeLimit);
        } else {
            CipherConnections.fitToSingleWrites(sql);
        }
    }

    private VaultException notVerified(@Nullable String source) {
        return pipeline.verificationFailed(source);
    }
}
