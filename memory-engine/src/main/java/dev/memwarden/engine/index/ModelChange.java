package dev.memwarden.engine.index;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.models.Embedder;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * Changes a vault's embedding model. The new vectors are first gathered in a table of their own, which may take hours and
 * can be cut short and resumed, while every process goes on with the old model. Only then does the vault change over.
 */
public final class ModelChange {
    /** A change that has begun, and how many memories have their new vectors. */
    public record Standing(String model, long done, long total) {
        public String reminder() {
            return "The change to the model " + model + " has reached " + done + " of "
                    + Texts.count(total, "memory", "memories")
                    + ", and recall uses the old model until it is done. If it was stopped, resume it in Settings or with \"memwarden model --resume\".";
        }
    }

    private static final String NEXT = "recall.model.next";
    private static final int BATCH = 50;
    private static final String LACKS_VECTOR = """
            NOT erasing AND NOT EXISTS (SELECT 1 FROM next_vector WHERE memory = row AND model = ?1)
                AND NOT EXISTS (SELECT 1 FROM index_entry WHERE memory = row AND model = ?1)""";

    private final Database db;
    private final MemoryRows rows;
    private final Embeddings embeddings;
    private final Indexer indexer;

    public ModelChange(Database db, MemoryRows rows, Embeddings embeddings, Indexer indexer) {
        this.db = db;
        this.rows = rows;
        this.embeddings = embeddings;
        this.indexer = indexer;
    }

    /**
     * Returns how many memories got new vectors. Naming the model in use gives up a change that was begun.
     *
     * @param model what {@link Embedder#of} takes
     */
    public long run(Caller.Officer officer, String model, Progress progress) {
        Embedder next = Embedder.of(model, 0);
        try {
            next.embed("a trial");
        } catch (VaultException unusable) {
            throw VaultException.badInput(unusable.getMessage() + " Nothing was changed.");
        }
        int tag = next.id().hashCode();
        db.run(officer, sql -> {
            sql.update("DELETE FROM next_vector WHERE model <> ?", tag);
            Settings.put(sql, NEXT, model);
        });
        gather(model, next, tag, progress);
        db.run(officer, sql -> {
            requireStillWanted(sql, model);
            Settings.put(sql, NEXT, null);
            embeddings.changeTo(sql, model);
        });
        // This is quick, and recall goes partly by keywords until it is done, so it is not cancelled.
        return indexer.rebuild((step, done, total) -> progress.report(step, done, total));
    }

    /** The model that an unfinished change is to, as {@link #run} takes it. */
    public Optional<String> unfinished() {
        return db.read(sql -> Settings.get(sql, NEXT));
    }

    public Optional<Standing> standing() {
        return db.read(sql -> Settings.get(sql, NEXT)
                .map(model -> new Standing(
                        Embedder.of(model, 0).name(),
                        sql.number("SELECT count(*) FROM next_vector"),
                        sql.number("SELECT count(*) FROM memory"))));
    }

    /** The packed vectors that were gathered for that row; empty if there are none from that model. */
    static byte[] gathered(Sql sql, long row, int model) {
        return sql.first(
                        "SELECT vectors FROM next_vector WHERE memory = ? AND model = ?",
                        found -> found.getBytes(1),
                        row,
                        model)
                .orElse(new byte[0]);
    }

    private void gather(String model, Embedder next, int tag, Progress progress) {
        long total = db.read(sql -> sql.number("SELECT count(*) FROM memory"));
        long done = total - db.read(sql -> sql.number("SELECT count(*) FROM memory WHERE " + LACKS_VECTOR, tag));
        for (List<MemoryRow> batch = lacking(tag, 0);
                !batch.isEmpty();
                batch = lacking(tag, batch.get(batch.size() - 1).row())) {
            progress.report("Embedding with " + next.name(), done, Math.max(total, done));
            progress.throwIfCancelled();
            Map<String, byte[]> vectors = batch.parallelStream()
                    .collect(Collectors.toMap(
                            MemoryRow::id,
                            row -> PackedVectors.pack(Indexer.chunks(
                                    next, row.memory().kind(), row.memory().text()))));
            db.run(sql -> {
                requireStillWanted(sql, model);
                vectors.forEach((id, packed) -> sql.update(
                        "REPLACE INTO next_vector SELECT row, ?, ? FROM memory WHERE id = ?", tag, packed, id));
            });
            done += batch.size();
        }
    }

    private List<MemoryRow> lacking(int tag, long after) {
        return db.read(sql -> rows.where(sql, LACKS_VECTOR + " AND row > ?2 ORDER BY row LIMIT ?3", tag, after, BATCH));
    }

    private static void requireStillWanted(Sql sql, String model) {
        if (!Settings.get(sql, NEXT).equals(Optional.of(model))) {
            throw new VaultException(Reason.CONFLICT, "Another change of the model has taken this one's place.");
        }
    }
}
