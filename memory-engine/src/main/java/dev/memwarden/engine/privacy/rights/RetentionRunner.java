package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.privacy.erasure.Purge;
import dev.memwarden.engine.privacy.rights.Retention.Rule;
import dev.memwarden.engine.store.ChangeLog;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Applies the confirmed retention rules with nobody asking: on opening, before every read for an agent, and on a daemon
 * thread. Any key does it for the whole vault, since a user who never comes back has no host to do it for them. An
 * auditor's key only withholds. It takes no lock of its own, for every step is safe to do twice.
 */
public final class RetentionRunner implements AutoCloseable {
    private static final String CHECKED = "privacy.retention_checked";
    private static final long POLL_SECONDS = 2;
    private static final long CLOSE_WAIT_MILLIS = 10_000;

    /**
     * How far the vault has been checked. After it, only a memory that has changed or come of age can be due.
     *
     * @param policy a keyed hash of the rules and of the measures in force
     */
    private record Mark(String policy, ChangeLog.Position position, Instant at) {
        static Optional<Mark> parse(String text) {
            String[] parts = text.split(" ", -1);
            return parts.length == 4 && parts[2].matches("\\d{1,18}") && parts[3].matches("\\d{1,18}")
                    ? Optional.of(new Mark(
                            parts[0],
                            new ChangeLog.Position(parts[1], Long.parseLong(parts[2])),
                            Instant.ofEpochMilli(Long.parseLong(parts[3]))))
                    : Optional.empty();
        }

        String stored() {
            return policy + " " + position.epoch() + " " + position.number() + " " + at.toEpochMilli();
        }
    }

    /** {@code candidates} is null if every memory must be looked at. */
    private record Survey(
            Mark mark, List<Rule> rules, @Nullable Map<Rule, List<Long>> candidates) {}

    private final Database db;
    private final Expiry expiry;
    private final Purge purge;
    private final KeyedHash hash;
    private final Clock clock;
    private final Actor.Role role;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Mark checked;
    private volatile @Nullable Thread thread;

    public RetentionRunner(Database db, Expiry expiry, Purge purge, KeyedHash hash, Clock clock, Actor.Role role) {
        this.db = db;
        this.expiry = expiry;
        this.purge = purge;
        this.hash = hash;
        this.clock = clock;
        this.role = role;
    }

    /** How many rules of release 1 wait for an officer to confirm them. */
    public long unconfirmed() {
        return db.read(RetentionRules::all).stream()
                .filter(rule -> !rule.confirmed())
                .count();
    }

    /** Removes what is due, and purges the files if that is owed. */
    public void catchUp() {
        check(true, null);
        purgeIfOwed();
    }

    /**
     * Call it before these spaces are read for an agent. While the vault takes no writes, reads go on where nothing has
     * expired.
     */
    public void beforeReading(Supplier<List<Long>> spaces) {
        if (!db.inTransaction()) {
            check(false, spaces);
        }
    }

    public void startThread() {
        Thread worker = new Thread(this::work, "memwarden-retention");
        worker.setDaemon(true);
        thread = worker;
        worker.start();
    }

    /** The thread is never interrupted, since that would cost the process its file locks. */
    @Override
    public void close() {
        closed.countDown();
        Thread worker = thread;
        try {
            if (worker != null) {
                worker.join(CLOSE_WAIT_MILLIS);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    /** It leaves the copies of a replaced vault alone, which only an officer may give up. */
    void purgeIfOwed() {
        OwedPurge kind = role == Actor.Role.OFFICER ? OwedPurge.FILE : OwedPurge.INDEX;
        if (role != Actor.Role.AUDITOR && db.read(sql -> kind.isDue(sql, clock.instant()))) {
            db.maintain(locked -> {
                db.run(sql -> kind.begin(sql, clock.instant()));
                boolean cleared = purge.clearDatabase(locked, kind == OwedPurge.FILE);
                if (cleared) {
                    db.run(kind::done);
                }
                return cleared;
            });
        }
    }

    private void check(boolean savesMark, @Nullable Supplier<List<Long>> reading) {
        Survey survey = db.read(this::survey).orElse(null);
        if (survey == null) {
            return;
        }
        Map<Rule, List<Long>> due = due(survey);
        Set<Long> all = due.values().stream().flatMap(List::stream).collect(Collectors.toCollection(TreeSet::new));
        try {
            if (survey.candidates == null) {
                expiry.withholdOnly(all);
            }
            if (role != Actor.Role.AUDITOR) {
                due.forEach((rule, rows) -> expiry.remove(rule, rows, new Expiry.Tally()));
                if (survey.candidates == null || (savesMark && checked == null)) {
                    db.run(sql -> Settings.put(sql, CHECKED, survey.mark.stored()));
                }
            } else if (!all.isEmpty()) {
                expiry.withhold(all);
            }
            checked = survey.mark;
        } catch (VaultException cannotWrite) {
            if (reading == null || wouldServe(all, reading.get())) {
                throw cannotWrite;
            }
        }
    }

    private boolean wouldServe(Set<Long> expired, Collection<Long> spaces) {
        return db.read(sql -> sql.exists(
                "SELECT 1 FROM memory WHERE row IN " + Sql.LIST + " AND NOT restricted AND +space IN " + Sql.LIST,
                expired,
                spaces));
    }

    private Map<Rule, List<Long>> due(Survey survey) {
        Map<Rule, List<Long>> due = new HashMap<>();
        if (survey.candidates == null) {
            survey.rules.forEach(rule -> due.put(rule, expiry.expired(rule, survey.mark.at)));
        } else {
            survey.candidates.forEach((rule, rows) -> {
                if (!rows.isEmpty()) {
                    due.put(rule, expiry.expiredAmong(rule, survey.mark.at, rows));
                }
            });
        }
        return due;
    }

    private Optional<Survey> survey(Sql sql) {
        return RetentionRules.stored(sql).map(json -> {
            List<String> measures =
                    sql.list("SELECT id FROM measure WHERE released_at IS NULL ORDER BY id", row -> row.getString(1));
            Mark now = new Mark(
                    hash.id("retention policy", json, String.join(" ", measures)),
                    ChangeLog.head(sql),
                    clock.instant());
            List<Rule> rules = RetentionRules.confirmed(sql);
            return new Survey(
                    now,
                    rules,
                    Optional.ofNullable(checked)
                            .flatMap(last -> candidates(sql, rules, last, now))
                            .or(() -> Settings.get(sql, CHECKED)
                                    .flatMap(Mark::parse)
                                    .flatMap(last -> candidates(sql, rules, last, now)))
                            .orElse(null));
        });
    }

    private static Optional<Map<Rule, List<Long>>> candidates(Sql sql, List<Rule> rules, Mark last, Mark now) {
        if (!last.policy.equals(now.policy)) {
            return Optional.empty();
        }
        return ChangeLog.since(sql, last.position).map(changes -> {
            List<Long> changed = changes.stream().map(ChangeLog.Change::row).toList();
            Map<Rule, List<Long>> candidates = new HashMap<>();
            for (Rule rule : rules) {
                candidates.put(rule, sql.numbers("""
                        SELECT row FROM memory WHERE coalesce(created_at, stored_at) >= ?1 AND coalesce(created_at, stored_at) < ?2
                        UNION SELECT row FROM memory WHERE row IN (SELECT value FROM json_each(?3))
                            AND +coalesce(created_at, stored_at) < ?2""", rule.cutoff(last.at), rule.cutoff(now.at), changed));
            }
            return candidates;
        });
    }

    private void work() {
        try {
            while (!closed.await(POLL_SECONDS, TimeUnit.SECONDS)) {
                tryToCatchUp();
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void tryToCatchUp() {
        try {
            catchUp();
        } catch (RuntimeException e) {
            // What is due stays due, and a read that would serve it reports the fault.
            System.getLogger(RetentionRunner.class.getName())
                    .log(
                            System.Logger.Level.DEBUG,
                            "Retention paused: {0}",
                            e.getClass().getName());
        }
    }
}
