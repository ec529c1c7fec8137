package dev.memwarden.engine.screening;

import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Works out what a policy would change, and applies it. */
public final class Policies {
    private final Engine engine;

    public Policies(Engine engine) {
        this.engine = engine;
    }

    public Policy.Change preview(Sql sql, Policy policy) {
        List<String> quarantined = new ArrayList<>();
        List<String> released = new ArrayList<>();
        for (long number : candidates(sql, policy)) {
            MemoryRow row = engine.rows().byRow(sql, number).orElseThrow();
            boolean belongs = TrustUpdater.belongsInQuarantine(sql, row, TrustUpdater.evidence(sql, row), policy);
            if (!row.erasing() && belongs != row.state().quarantined()) {
                (belongs ? quarantined : released).add(row.id());
            }
        }
        return new Policy.Change(List.copyOf(quarantined), List.copyOf(released));
    }

    public Policy.Change apply(Sql sql, Policy policy, String reason) {
        Policy.Change change = preview(sql, policy);
        Map<String, Object> detail = Map.of(
                "from",
                TrustUpdater.policy(sql),
                "to",
                policy,
                "quarantined",
                change.quarantined().size(),
                "released",
                change.released().size());
        engine.audit().note(sql, engine.audit().append(sql, "trust.policy", "", detail), reason);
        TrustUpdater.setPolicy(sql, policy);
        TrustUpdater standing = new TrustUpdater(engine);
        candidates(sql, policy).forEach(row -> standing.settle(sql, row));
        return change;
    }

    private static List<Long> candidates(Sql sql, Policy policy) {
        return sql.numbers(
                "SELECT memory FROM threat UNION SELECT row FROM memory WHERE trust < ? ORDER BY 1",
                policy.threshold());
    }
}
