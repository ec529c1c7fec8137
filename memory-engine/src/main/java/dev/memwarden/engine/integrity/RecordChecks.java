package dev.memwarden.engine.integrity;

import dev.memwarden.engine.Link;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.security.MessageDigest;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Checks each memory and link against its seal, and the set of memories against the audit log. */
public final class RecordChecks {
    private static final int ROWS_PER_STEP = 1000;

    private final Sql sql;
    private final MemoryRows rows;
    private final Seals seals;

    public RecordChecks(Sql sql, MemoryRows rows, Seals seals) {
        this.sql = sql;
        this.rows = rows;
        this.seals = seals;
    }

    void seals(Progress progress, Consumer<String> problems) {
        long last = sql.number("SELECT max(row) FROM memory");
        for (List<Long> page = rowsAfter(Long.MIN_VALUE);
                !page.isEmpty();
                page = rowsAfter(page.get(page.size() - 1))) {
            progress.throwIfCancelled();
            progress.report("Checking seals", page.get(0), last);
            for (long row : page) {
                if (!intact(row)) {
                    problems.accept(
                            name(row) + " does not match its seal: it was changed or added behind the engine's back.");
                }
            }
        }
    }

    void census(Consumer<String> problems) {
        BitSet expected = Census.expectedRows(sql);
        sql.each("SELECT row FROM memory", found -> {
            long row = found.getLong(1);
            if (row < 0 || row > Integer.MAX_VALUE || !expected.get((int) row)) {
                problems.accept(name(row) + " is in the vault, but the audit log does not account for it.");
            } else {
                expected.clear((int) row);
            }
        });
        expected.stream()
                .forEach(row -> problems.accept("Memory "
                        + id("SELECT subject FROM audit WHERE memory = ? LIMIT 1", row)
                        + " was written but is gone, with no record of its removal."));
    }

    void lineage(Consumer<String> problems) {
        sql.each(
                "SELECT child, parent, relation, seal, EXISTS (SELECT 1 FROM memory WHERE row = parent) FROM link",
                link -> {
                    if (!sealed(seals, link.getLong(1), link.getLong(2), link.getString(3), link.getBytes(4))) {
                        problems.accept(name(link.getLong(1)) + " has a link that was changed or forged.");
                    } else if (!link.getBoolean(5)) {
                        problems.accept(name(link.getLong(1)) + " comes from a memory that is gone.");
                    }
                });
        miscounted(sql).forEach(row -> problems.accept(name(row) + " has lost or gained a link to its sources."));
    }

    public static List<Long> miscounted(Sql sql) {
        return sql.numbers("SELECT row FROM memory WHERE parents !="
                + " (SELECT count(*) FROM link WHERE child = memory.row AND relation != 'served_before')");
    }

    public static boolean sealed(
            Seals seals, long child, long parent, @Nullable String relation, byte @Nullable [] seal) {
        return Stream.of(Link.Relation.values())
                .anyMatch(known -> Texts.word(known).equals(relation)
                        && MessageDigest.isEqual(seal, seals.link(child, parent, known)));
    }

    public boolean intact(long row) {
        try {
            return rows.byRow(sql, row).filter(seals::intact).isPresent();
        } catch (RuntimeException unreadable) {
            // Whatever a doctored row makes the mapper throw, the answer is the same.
            return false;
        }
    }

    private List<Long> rowsAfter(long row) {
        return sql.numbers("SELECT row FROM memory WHERE row > ? ORDER BY row LIMIT ?", row, ROWS_PER_STEP);
    }

    private String name(long row) {
        return "Memory " + id("SELECT id FROM memory WHERE row = ?", row);
    }

    /** A forged id could be any text, so only one that looks like ours is shown. */
    private String id(String query, long row) {
        try {
            return sql.first(query, found -> found.getString(1), row)
                    .filter(id -> id.matches("[0-9a-f]{8,40}"))
                    .orElse("in row " + row);
        } catch (VaultException unreadable) {
            return "in row " + row;
        }
    }
}
