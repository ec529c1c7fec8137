package dev.memwarden.engine.index;

import dev.memwarden.engine.Status;
import dev.memwarden.engine.models.Chunk;
import dev.memwarden.engine.models.Vectors;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The stored vectors, for the parts of the engine that compare memories. They are within 1% of length 1. */
public final class StoredVectors {
    /** A memory's row, and the cosine of its closest chunk. */
    public record Neighbour(long row, float cosine) {}

    private final Database db;
    private final Embeddings embeddings;
    private final Indexes indexes;

    public StoredVectors(Database db, Embeddings embeddings, Indexes indexes) {
        this.db = db;
        this.embeddings = embeddings;
        this.indexes = indexes;
    }

    /** A memory's chunks; none if it has not been embedded with this model. */
    public List<Chunk> chunks(Sql sql, long row) {
        byte[] packed = packed(sql, row, embeddings.tag());
        return packed.length == 0 ? List.of() : PackedVectors.unpack(packed, embeddings.dimension(sql));
    }

    /** The vector of a memory's first chunk. */
    public Optional<float[]> vector(Sql sql, long row) {
        return chunks(sql, row).stream().findFirst().map(Chunk::vector);
    }

    /** Each memory's vector by its id, at length 1; of a long memory, that of its start. */
    public Map<String, float[]> byIds(Collection<String> ids) {
        return db.read(sql -> {
            Map<String, float[]> vectors = new LinkedHashMap<>();
            for (String id : ids) {
                vector(sql, sql.number("SELECT row FROM memory WHERE id = ? AND NOT erasing", id))
                        .ifPresent(vector -> vectors.put(id, Vectors.normalize(vector)));
            }
            return vectors;
        });
    }

    /** Streams the chunks of every memory of a space, whatever its status, in the order of their rows. */
    public void each(Sql sql, long space, BiConsumer<Long, List<Chunk>> visitor) {
        if (embeddings.tag() != 0 && sql.exists("SELECT 1 FROM index_entry WHERE space = ?", space)) {
            int dimension = embeddings.dimension(sql);
            sql.each(
                    """
                    SELECT e.memory, v.vectors FROM index_entry e JOIN index_vector v ON v.memory = e.memory
                    WHERE e.space = ? AND v.model = ? ORDER BY e.memory""",
                    row -> visitor.accept(row.getLong(1), PackedVectors.unpack(row.getBytes(2), dimension)),
                    space,
                    embeddings.tag());
        }
    }

    /**
     * The committed memories of a space that are closest to a vector, best first.
     *
     * @param kind null for every kind
     */
    public List<Neighbour> nearest(long space, float[] vector, int count, Set<Status> statuses, @Nullable String kind) {
        PackedVectors.QueryVector probe = PackedVectors.QueryVector.of(vector);
        return indexes.with(List.of(space), (sql, loaded) -> {
            SpaceIndex index = loaded.get(0);
            Predicate<LoadedEntry> wanted = entry -> entry.status != null
                    && statuses.contains(entry.status)
                    && (kind == null || entry.kind == kind.hashCode());
            return index.nearest(sql, probe, count, slot -> wanted.test(index.entry(slot))).stream()
                    .map(entry -> new Neighbour(entry.row, index.cosine(sql, entry, probe)))
                    .toList();
        });
    }

    /**
     * The rows closest in meaning among those of any space that meet a condition on the memory table. It scans their
     * sign codes on disk and keeps nothing loaded.
     *
     * @param condition SQL; null for every row
     */
    public List<Neighbour> nearestWhere(
            Sql sql, float[] vector, int count, @Nullable String condition, List<?> arguments) {
        PackedVectors.QueryVector probe = PackedVectors.QueryVector.of(vector);
        Comparator<Neighbour> closer = Comparator.comparingDouble(Neighbour::cosine);
        PriorityQueue<Neighbour> shortlist = new PriorityQueue<>(closer);
        int rescored = Math.max(1000, 3 * count);
        int model = embeddings.tag();
        String narrowing = condition == null ? "" : " AND memory IN (SELECT row FROM memory WHERE " + condition + ")";
        sql.each(
                "SELECT memory, codes FROM index_entry WHERE status <> 'erasing' AND model = " + model + narrowing,
                row -> {
                    shortlist.add(
                            new Neighbour(row.getLong(1), -SignCodes.leastDistance(row.getBytes(2), probe.code())));
                    if (shortlist.size() > rescored) {
                        shortlist.remove();
                    }
                },
                arguments.toArray());
        return shortlist.stream()
                .map(near -> new Neighbour(near.row(), PackedVectors.cosine(packed(sql, near.row(), model), probe)))
                .sorted(closer.reversed())
                .limit(count)
                .toList();
    }

    static byte[] packed(Sql sql, long row, int model) {
        return sql.first(
                        "SELECT vectors FROM index_vector WHERE memory = ? AND model = ?",
                        found -> found.getBytes(1),
                        row,
                        model)
                .orElse(new byte[0]);
    }
}
