package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lifetime;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves memories out of ordinary recall and back. It changes a state and never removes anything. */
public final class Archiver implements Stage {
    /** Facts, insights, episodes, skills and working memory are few and meant to last. */
    private static final String ARCHIVABLE = """
            space = ? AND +kind IN ('turn', 'tool_call', 'note', 'summary') AND tier <> 'working' AND +status = 'active'
                AND NOT pinned AND NOT held""";

    /** How often each user's memory is cooled. */
    static final Duration INTERVAL = Duration.ofDays(1);

    private static final int PAGE = 500;

    /** The learned policy leaves a user's turns alone while they are few or new. */
    private static final int LEARNED_MIN_TURNS = 200;

    private static final Duration LEARNED_GRACE = Duration.ofDays(7);
    private static final Duration MODEL_LIFETIME = Duration.ofHours(1);

    private record Ranked(long row, double score) {}

    private record Trained(String actor, Optional<KeepModel> model, Instant at) {}

    private final Database db;
    private final MemoryRows rows;
    private final Jobs jobs;
    private final AuditChain audit;
    private final Heat heat;
    private final Clock clock;
    private final Lifetime lifetime;
    private volatile @Nullable Trained trained;

    public Archiver(
            Database db, MemoryRows rows, Jobs jobs, AuditChain audit, Heat heat, Clock clock, Lifetime lifetime) {
        this.db = db;
        this.rows = rows;
        this.jobs = jobs;
        this.audit = audit;
        this.heat = heat;
        this.clock = clock;
        this.lifetime = lifetime;
    }

    @Override
    public int run(Round round, List<Jobs.Job> taken) {
        Jobs.Job job = taken.get(0);
        int archived = cool(round.caller(), job.space());
        round.repeat(job, INTERVAL);
        return archived;
    }

    /** Applies the vault's policy to one user, and returns how many memories it archived. */
    private int cool(Caller.Checked caller, long space) {
        KeepPolicy policy = db.read(KeepPolicy::load);

        Optional<KeepModel> model = policy.learned() ? recentModel(caller.actor()) : Optional.empty();
        boolean ranksTurns = model.isPresent()
                && db.read(sql -> turns(sql, space, Status.ACTIVE, Status.ARCHIVED)) >= LEARNED_MIN_TURNS;
        List<Long> cold = db.read(sql -> {
            List<Long> found = new ArrayList<>();
            rows.each(
                    sql,
                    ARCHIVABLE + " AND stored_at < ?",
                    row -> {
                        boolean leftToModel = ranksTurns && row.memory().kind().equals(Kinds.TURN);
                        if (!leftToModel && heat.of(sql, row, policy) < Heat.COLD) {
                            found.add(row.row());
                        }
                    },
                    space,
                    heat.coldBefore(policy));
            return found;
        });
        return archive(caller, cold)
                + (ranksTurns
                        ? trim(
                                caller,
                                space,
                                policy.activeShare(),
                                model,
                                clock.instant().minus(LEARNED_GRACE))
                        : 0);
    }

    /** Archives the turns that the vault's policy values least, until that share of the user's turns is active. */
    int trim(Caller.Agent caller, long space, double share) {
        KeepPolicy policy = db.read(KeepPolicy::load);
        return trim(caller, space, share, policy.learned() ? train(caller.actor()) : Optional.empty(), clock.instant());
    }

    void setPolicy(Caller.Officer officer, KeepPolicy policy) {
        db.run(officer, sql -> {
            policy.save(sql);
            jobs.makeDue(sql, Jobs.Kind.COOLING);
            audit.append(
                    sql,
                    "lifecycle.policy",
                    "",
                    Map.of(
                            "learned",
                            policy.learned(),
                            "half_life_days",
                            policy.halfLifeDays(),
                            "active_share",
                            policy.activeShare()));
        });
    }

    private int trim(Caller.Checked caller, long space, double share, Optional<KeepModel> model, Instant storedUpTo) {
        return archive(caller, db.read(sql -> {
            KeepPolicy policy = KeepPolicy.load(sql);

            List<Ranked> ranked = new ArrayList<>();
            rows.each(
                    sql,
                    ARCHIVABLE + " AND kind = 'turn' AND stored_at <= ?",
                    row -> ranked.add(new Ranked(
                            row.row(),
                            model.map(learned ->
                                            learned.chanceOfUse(row.memory()) + heat.warmth(sql, row.row(), policy))
                                    .orElseGet(() -> heat.of(sql, row, policy)))),
                    space,
                    storedUpTo);
            long keep = (long) Math.ceil(share * turns(sql, space, Status.ACTIVE, Status.ARCHIVED));
            return ranked.stream()
                    .sorted(Comparator.comparingDouble(Ranked::score).thenComparingLong(Ranked::row))
                    .limit(Math.max(0, turns(sql, space, Status.ACTIVE) - keep))
                    .map(Ranked::row)
                    .toList();
        }));
    }

    private int archive(Caller.Checked caller, List<Long> cold) {
        int archived = 0;
        for (int from = 0; from < cold.size() && !lifetime.closing(); from += PAGE) {
            List<Long> page = cold.subList(from, Math.min(cold.size(), from + PAGE));
            archived += db.write(
                    caller,
                    sql -> page.stream()
                            .mapToInt(row -> heat.move(sql, row, Status.ACTIVE, Status.ARCHIVED) ? 1 : 0)
                            .sum());
        }
        return archived;
    }

    private static long turns(Sql sql, long space, Status... statuses) {
        return sql.number(
                "SELECT count(*) FROM memory WHERE space = ? AND kind = 'turn' AND +status IN " + Sql.LIST,
                space,
                List.of(statuses));
    }

    private Optional<KeepModel> recentModel(Actor actor) {
        Trained last = trained;
        return last != null
                        && last.actor().equals(actor.id())
                        && last.at().plus(MODEL_LIFETIME).isAfter(clock.instant())
                ? last.model()
                : train(actor);
    }

    private Optional<KeepModel> train(Actor actor) {
        Optional<KeepModel> model = db.read(sql -> KeepModel.train(sql, rows, actor));
        trained = new Trained(actor.id(), model, clock.instant());
        return model;
    }
}
