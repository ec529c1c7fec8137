package dev.memwarden.engine.read;

import dev.memwarden.engine.Audience;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Records who was served what and when, before the agent gets it. While writes fail, it goes to the spool. */
public final class ServedLog {
    /** What one call gave to an agent. The first {@code stable} ids have no rank. */
    public record Delivery(
            Instant at,
            String actor,
            long space,
            @Nullable Scope reader,
            List<String> ids,
            int stable,
            @Nullable Long sketch) {}

    private final ServedSpool spool;
    private final Database db;
    private final Seals seals;
    private final Clock clock;
    private final ServedListener listener;

    public ServedLog(Database db, Seals seals, Clock clock, ServedListener listener, Path folder) {
        this.db = db;
        this.seals = seals;
        this.clock = clock;
        this.listener = listener;

        spool = new ServedSpool(folder);
    }

    /** The times that a memory was served, latest first. */
    public List<Serving> about(String memoryId, int limit) {
        drain();
        return db.read(sql -> sql.list(
                "SELECT at, actor, agent, session, rank FROM served WHERE memory = ? ORDER BY number DESC LIMIT ?",
                found -> new Serving(
                        memoryId,
                        Instant.ofEpochMilli(found.getLong(1)),
                        found.getString(2),
                        found.getString(3),
                        found.getString(4),
                        found.getInt(5)),
                sql.first("SELECT row FROM memory WHERE id = ? AND NOT erasing", row -> row.getLong(1), memoryId)
                        .orElseThrow(MemoryRows::notFound),
                limit));
    }

    /** The rows that were last served in an agent's session, latest first: what its next write may have come from. */
    List<Long> servedTo(Sql sql, Scope reader, int limit) {
        return sql
                .numbers(
                        "SELECT memory FROM served WHERE space = ? AND session = ? AND agent = ? ORDER BY number DESC LIMIT ?",
                        spaceOf(reader),
                        reader.session(),
                        reader.agent(),
                        limit)
                .stream()
                .distinct()
                .toList();
    }

    /** Moves into the log whatever any process has spooled, if the vault takes writes again. */
    public void drain() {
        if (spool.holdsAny()) {
            tryToWrite(this::drain);
        }
    }

    void record(
            String actor,
            Scope reader,
            List<String> ids,
            int stable,
            @Nullable Long sketch,
            Map<String, Long> knownRows) {
        if (ids.isEmpty()) {
            return;
        }

        Delivery delivery = new Delivery(clock.instant(), actor, spaceOf(reader), reader, ids, stable, sketch);
        boolean written = tryToWrite(sql -> {
            drain(sql);
            insert(sql, delivery, knownRows);
        });
        if (!written) {
            spool.add(delivery);
        }
    }

    /** How often a memory was a hit, counted no further than the limit. */
    public static long uses(Sql sql, long row, int limit) {
        return sql.number("SELECT count(*) FROM (SELECT 1 FROM served WHERE memory = ? LIMIT ?)", row, limit);
    }

    private boolean tryToWrite(Consumer<Sql> work) {
        try {
            db.run(work);
            return true;
        } catch (VaultException e) {
            return switch (e.reason()) {
                case STORAGE, BUSY, OFFLINE, DAMAGED -> false;
                default -> throw e;
            };
        }
    }

    private void drain(Sql sql) {
        spool.pending().forEach((name, delivery) -> {
            // Its file outlives the commit by a moment, or by a crash.
            if (!sql.exists(
                            "SELECT 1 FROM served WHERE at = ? AND actor = ? AND memory IN (SELECT row FROM memory WHERE id IN "
                                    + Sql.LIST + ")",
                            delivery.at(),
                            delivery.actor(),
                            delivery.ids())
                    || delivery.reader() != null) {
                insert(sql, delivery, Map.of());
            }
            sql.afterCommit(() -> spool.remove(name));
        });
    }

    private void insert(Sql sql, Delivery delivery, Map<String, Long> knownRows) {
        Scope reader = delivery.reader();
        List<Long> hits = new ArrayList<>();
        for (int i = 0; i < delivery.ids().size(); i++) {
            long row = rowOf(sql, delivery.ids().get(i), knownRows);
            int rank = Math.max(0, i + 1 - delivery.stable());
            if (row != 0) {
                sql.update(
                        "INSERT INTO served (memory, at, actor, space, agent, session, rank, sketch) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                        row,
                        delivery.at(),
                        delivery.actor(),
                        delivery.space(),
                        reader == null ? null : reader.agent(),
                        reader == null ? null : reader.session(),
                        rank,
                        rank == 0 ? null : delivery.sketch());
                hits.add(row);
            }
        }
        listener.served(sql, hits);
    }

    /** Zero if the memory has gone. A row that was just read is still cached, where the index of ids is not. */
    private static long rowOf(Sql sql, String id, Map<String, Long> knownRows) {
        Long known = knownRows.get(id);
        return known != null
                ? sql.number("SELECT row FROM memory WHERE row = ? AND +id = ?", known, id)
                : sql.number("SELECT row FROM memory WHERE id = ?", id);
    }

    private long spaceOf(Scope reader) {
        return seals.space(reader, Audience.USER);
    }
}
