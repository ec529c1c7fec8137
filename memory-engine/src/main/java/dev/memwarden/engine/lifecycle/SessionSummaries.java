package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.knowledge.Summariser;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.write.WriteHook;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;

/** One summary for each stretch (up to 60 turns of one session on one day), so that a long session costs no more to keep current than a short one. */
public final class SessionSummaries implements Stage {
    private static final int STRETCH_TURNS = 60;
    private static final int MIN_TURNS = 2;
    private static final int MIN_LENGTH = 300;
    private static final int MAX_LENGTH = 900;
    private static final int COMPRESSION = 4;

    private final Database db;
    private final MemoryRows rows;
    private final KeyedHash hash;
    private final Digests digests;

    public SessionSummaries(Database db, MemoryRows rows, KeyedHash hash, Digests digests) {
        this.db = db;
        this.rows = rows;
        this.hash = hash;
        this.digests = digests;
    }

    @Override
    public int run(Round round, List<Jobs.Job> taken) {
        Jobs.Job job = taken.get(0);
        int written = refresh(job.topic());
        round.finish(job);
        return written;
    }

    /** The same for what was said in one session on one day. */
    static String sitting(Memory memory) {
        return LocalDate.ofInstant(memory.time(), ZoneOffset.UTC) + " "
                + memory.scope().session();
    }

    /** The stretch that a turn or a summary belongs to. */
    static Optional<Long> stretchOf(Sql sql, long row) {
        return sql.first("SELECT number FROM stretch WHERE memory = ?", found -> found.getLong(1), row);
    }

    /** Puts a turn into its earlier version's stretch, or its session's last, or a new one; and returns which. */
    long enrol(Sql sql, MemoryRow turn) {
        Scope scope = turn.memory().scope();
        // A summary has one date, and turns with no session id may lie years apart.
        long session = hash.number("session", turn.space(), scope.agent(), sitting(turn.memory()));
        long number = stretchOf(sql, turn.row())
                .or(() -> turn.memory().version() == 1
                        ? Optional.empty()
                        : rows.byId(sql, turn.memory().firstId()).flatMap(first -> stretchOf(sql, first.row())))
                .or(() -> Optional.of(sql.number("SELECT max(number) FROM stretch WHERE session = ?", session))
                        .filter(last -> last != 0
                                && sql.number("SELECT count(*) FROM stretch WHERE number = ? AND is_summary = 0", last)
                                        < STRETCH_TURNS))
                .orElse(turn.row());
        sql.update(
                "INSERT OR IGNORE INTO stretch (memory, number, session, is_summary) VALUES (?, ?, ?, 0)",
                turn.row(),
                number,
                session);
        return number;
    }

    /** Brings a stretch's summary up to date with the turns that stand, and returns how many it wrote. */
    private int refresh(long stretch) {
        String members = "row IN (SELECT memory FROM stretch WHERE number = ? AND is_summary = ?) AND NOT erasing ";
        List<MemoryRow> turns = db
                .read(sql -> rows.where(sql, members + "ORDER BY coalesce(created_at, stored_at), row", stretch, false))
                .stream()
                .filter(Digests::stands)
                .toList();
        MemoryRow current = db.read(sql -> rows.first(sql, members + "ORDER BY row DESC", stretch, true))
                .orElse(null);
        if (digests.isCurrent(current, turns)) {
            return 0;
        }
        String text = turns.size() < MIN_TURNS ? "" : summarise(turns);
        if (text.isEmpty()) {
            if (current != null) {
                db.run(sql -> digests.retire(sql, current));
            }
            return 0;
        }
        WriteHook enrol = (sql, draft, row) ->
                sql.update("INSERT INTO stretch (memory, number, is_summary) VALUES (?, ?, 1)", row.row(), stretch);
        return digests.write(Digests.draft(Tier.SEMANTIC, Kinds.SUMMARY, text, turns), current, enrol)
                        .isPresent()
                ? 1
                : 0;
    }

    private String summarise(List<MemoryRow> turns) {
        long length =
                turns.stream().mapToLong(turn -> turn.memory().text().length()).sum();
        return digests.summarise(Summariser.Purpose.SESSION, Digests.passages(turns), (int)
                Math.max(MIN_LENGTH, Math.min(MAX_LENGTH, length / COMPRESSION)));
    }
}
