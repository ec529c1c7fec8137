package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Moves memories out of ordinary recall and back. It changes a state and never removes anything. */
final class Archiver {
    /** Facts, insights, episodes, skills and working memory are few and meant to last. */
    private static final String ARCHIVABLE = """
            space = ? AND +kind IN ('turn', 'tool_call', 'note', 'summary') AND tier <> 'working' AND +status = 'active'
                AND NOT pinned AND NOT held""";

    private static final int PAGE = 500;

    /** The learned policy leaves a user's turns alone while they are few or new. */
    private static final int LEARNED_MIN_TURNS = 200;

    private static final Duration LEARNED_GRACE = Duration.ofDays(7);
    private static final Duration MODEL_LIFETIME = Duration.ofHours(1);

    private record Ranked(long row, double score) {}

    private record Trained(Optional<KeepModel> model, Instant at) {}

    private final Engine engine;
    private volatile @Nullable Trained trained;

    private Archiver(Engine engine) {
        this.engine = engine;
    }

    static Archiver of(Engine engine) {
        return engine.part(Archiver.class, Archiver::new);
    }

    /** Applies the vault's policy to one user, and returns how many memories it archived. */
    int cool(long space) {
        KeepPolicy policy = engine.db().read(KeepPolicy::load);
        Heat heat = engine.knowledge().heat();
        Optional<KeepModel> model = policy.learned() ? recentModel() : Optional.empty();
        boolean ranksTurns = model.isPresent()
                && engine.db().read(sql -> turns(sql, space, Status.ACTIVE, Status.ARCHIVED)) >= LEARNED_MIN_TURNS;
        List<Long> cold = engine.db().read(sql -> {
            List<Long> rows = new ArrayList<>();
            engine.rows()
                    .each(
                            sql,
                            ARCHIVABLE + " AND stored_at < ?",
                            row -> {
                                boolean leftToModel =
                                        ranksTurns && row.memory().kind().equals(Kinds.TURN);
                                if (!leftToModel && heat.of(sql, row, policy) < Heat.COLD) {
                                    rows.add(row.row());
                                }
                            },
                            space,
                            heat.coldBefore(policy));
            return rows;
        });
        return archive(cold)
                + (ranksTurns
                        ? trim(
                                space,
                                policy.activeShare(),
                                model,
                                engine.clock().instant().minus(LEARNED_GRACE))
                        : 0);
    }

    /** Archives the turns that the vault's policy values least, until that share of the user's turns is active. */
    int trim(long space, double share) {
        KeepPolicy policy = engine.db().read(KeepPolicy::load);
        return trim(
                space,
                share,
                policy.learned() ? train() : Optional.empty(),
                engine.clock().instant());
    }

    /** Whether it was in the one stage and is now in the other. */
    boolean move(Sql sql, long row, Status from, Status to) {
        String condition = to == Status.ARCHIVED ? " AND NOT pinned AND NOT held" : "";
        if (!sql.exists("SELECT 1 FROM memory WHERE row = ? AND status = ?" + condition, row, from)) {
            return false;
        }
        MemoryRow after = engine.states().change(sql, row, state -> state.withLifecycle(to));
        engine.audit().append(sql, to == Status.ARCHIVED ? "memory.archive" : "memory.page_in", after, Map.of());
        return true;
    }

    private int trim(long space, double share, Optional<KeepModel> model, Instant storedUpTo) {
        return archive(engine.db().read(sql -> {
            KeepPolicy policy = KeepPolicy.load(sql);
            Heat heat = engine.knowledge().heat();
            List<Ranked> ranked = new ArrayList<>();
            engine.rows()
                    .each(
                            sql,
                            ARCHIVABLE + " AND kind = 'turn' AND stored_at <= ?",
                            row -> ranked.add(new Ranked(
                                    row.row(),
                                    model.map(learned -> learned.chanceOfUse(row.memory())
                                                    + heat.warmth(sql, row.row(), policy))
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

    private int archive(List<Long> rows) {
        int archived = 0;
        for (int from = 0; from < rows.size() && !engine.closing(); from += PAGE) {
            List<Long> page = rows.subList(from, Math.min(rows.size(), from + PAGE));
            archived += engine.db()
                    .write(sql -> page.stream()
                            .mapToInt(row -> move(sql, row, Status.ACTIVE, Status.ARCHIVED) ? 1 : 0)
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

    private Optional<KeepModel> recentModel() {
        Trained last = trained;
        return last != null
                        && last.at().plus(MODEL_LIFETIME).isAfter(engine.clock().instant())
                ? last.model()
                : train();
    }

    private Optional<KeepModel> train() {
        Optional<KeepModel> model = engine.db().read(sql -> KeepModel.train(engine, sql));
        trained = new Trained(model, engine.clock().instant());
        return model;
    }
}
