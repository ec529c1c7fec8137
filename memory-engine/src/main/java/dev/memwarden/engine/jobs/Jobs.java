package dev.memwarden.engine.jobs;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The durable queue. Every job is safe to run twice, so a lease only saves work and guards nothing. */
public final class Jobs {
    /** The stages of consolidation, in the order in which they feed each other. */
    public enum Kind {
        FACTS,
        /** Facts again, for a turn whose fact was worded by another that has been erased. */
        REWORDING,
        SUMMARY,
        INSIGHTS,
        COOLING
    }

    /** {@code revision} counts how often the job was asked for again while it waited. */
    public record Job(Kind kind, long topic, long space, long revision) {}

    private static final long LEASE_MILLIS = 30_000;
    private static final int MAX_DOUBLINGS = 7;

    /** Whether the job's space is that of a host's own user, in its app or one of that app's projects. */
    private static final String IN_REACH = """
            (SELECT audience = 'user' AND tenant = ? AND user = ? AND instr(app || '/', ?) = 1
                FROM memory WHERE memory.space = job.space LIMIT 1)""";

    private final Database db;
    private final Clock clock;
    private final @Nullable Scope bound;
    private final @Nullable Set<Long> spaces;

    public Jobs(Database db, Clock clock) {
        this(db, clock, null, null);
    }

    private Jobs(Database db, Clock clock, @Nullable Scope bound, @Nullable Set<Long> spaces) {
        this.db = db;
        this.clock = clock;
        this.bound = bound;
        this.spaces = spaces;
    }

    /** The jobs that this key may run: a host's key only those of its own user. */
    public Jobs reachedBy(Actor actor) {
        return new Jobs(db, clock, actor.scope(), spaces);
    }

    /** The jobs of these spaces only. */
    public Jobs inSpaces(Set<Long> some) {
        return new Jobs(db, clock, bound, some);
    }

    /** Forgets the jobs of users who have no memory left. */
    public void dropOrphans(Sql sql) {
        Conditions where = inSpaces().and("NOT EXISTS (SELECT 1 FROM memory WHERE memory.space = job.space)");
        sql.update("DELETE FROM job WHERE " + where.sql(), where.arguments());
    }

    /** Asks for a job. One that already waits keeps the earlier of the two times. */
    public void add(Sql sql, Kind kind, long topic, long space, Duration delay) {
        sql.update("""
                INSERT INTO job (kind, topic, space, due_at) VALUES (?, ?, ?, ?)
                ON CONFLICT DO UPDATE SET revision = revision + 1, due_at = min(due_at, excluded.due_at)""", kind, topic, space, clock.instant().plus(delay));
    }

    /**
     * Leases the next jobs after a topic. The lease doubles with each attempt, which is also the wait after a failure.
     *
     * @param early whether to take jobs that are not due yet
     */
    public List<Job> take(Kind kind, boolean early, long afterTopic, int limit) {
        long now = clock.millis();
        Conditions where =
                reach().and("kind = ? AND topic > ? AND due_at <= ?", kind, afterTopic, early ? Long.MAX_VALUE : now);
        String query = "SELECT topic, space, revision FROM job WHERE " + where.sql() + " ORDER BY topic LIMIT ?";
        Function<Sql, List<Job>> find = sql -> sql.list(
                query, row -> new Job(kind, row.getLong(1), row.getLong(2), row.getLong(3)), where.arguments(limit));
        String anyDue = "SELECT 1 FROM job INDEXED BY job_due WHERE " + where.sql();
        if (!db.read(sql -> early ? !find.apply(sql).isEmpty() : sql.exists(anyDue, where.arguments()))) {
            return List.of();
        }
        return db.write(sql -> {
            List<Job> jobs = find.apply(sql);
            sql.update(
                    "UPDATE job SET due_at = ? + (? << min(attempts, ?)), attempts = attempts + 1 WHERE kind = ? AND topic IN "
                            + Sql.LIST,
                    now,
                    LEASE_MILLIS,
                    MAX_DOUBLINGS,
                    kind,
                    jobs.stream().map(Job::topic).toList());
            return jobs;
        });
    }

    /** Removes a job, however often it was asked for. */
    public void remove(Sql sql, Kind kind, long topic) {
        sql.update("DELETE FROM job WHERE kind = ? AND topic = ?", kind, topic);
    }

    /** Makes every job of a kind due now. */
    public void makeDue(Sql sql, Kind kind) {
        sql.update("UPDATE job SET due_at = ? WHERE kind = ?", clock.millis(), kind);
    }

    /** Gives back a job that was taken but not started. */
    public void release(Sql sql, Job job) {
        sql.update(
                "UPDATE job SET due_at = ?, attempts = attempts - 1 WHERE kind = ? AND topic = ?",
                clock.millis(),
                job.kind(),
                job.topic());
    }

    /** Removes a job, unless it was asked for again while it ran. */
    public void finish(Sql sql, Job job) {
        sql.update(
                "DELETE FROM job WHERE kind = ? AND topic = ? AND revision = ?",
                job.kind(),
                job.topic(),
                job.revision());
    }

    /** How many jobs wait. Cooling is not counted, since it is always queued for the next day. */
    public long backlog(Sql sql) {
        Conditions where = reach().and("kind <> ?", Kind.COOLING);
        return sql.number("SELECT count(*) FROM job WHERE " + where.sql(), where.arguments());
    }

    private Conditions reach() {

        return bound == null ? inSpaces() : inSpaces().and(IN_REACH, bound.tenant(), bound.user(), bound.app() + "/");
    }

    private Conditions inSpaces() {
        return new Conditions().andIfSet("space IN " + Sql.LIST, spaces);
    }
}
