package dev.memwarden.engine.screening;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Works out what a policy would change, and applies it. */
public final class Policies {
    private final Database db;
    private final MemoryRows rows;
    private final AuditChain audit;
    private final TrustUpdater updater;
    private final Consolidation consolidation;

    public Policies(Database db, MemoryRows rows, AuditChain audit, TrustUpdater updater, Consolidation consolidation) {
        this.db = db;
        this.rows = rows;
        this.audit = audit;
        this.updater = updater;
        this.consolidation = consolidation;
    }

    public Policy.Change preview(Sql sql, Policy policy) {
        List<String> quarantined = new ArrayList<>();
        List<String> released = new ArrayList<>();
        for (long number : candidates(sql, policy)) {
            MemoryRow row = rows.byRow(sql, number).orElseThrow();
            boolean belongs = TrustUpdater.belongsInQuarantine(sql, row, TrustUpdater.evidence(sql, row), policy);
            if (!row.erasing() && belongs != row.state().quarantined()) {
                (belongs ? quarantined : released).add(row.id());
            }
        }
        return new Policy.Change(List.copyOf(quarantined), List.copyOf(released));
    }

    public Policy.Change apply(Caller.Officer officer, Policy policy, String reason) {
        Policy.Change change = db.write(officer, sql -> apply(sql, policy, reason));
        consolidation.rebuildSummaries();
        return change;
    }

    private Policy.Change apply(Sql sql, Policy policy, String reason) {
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
        audit.note(sql, audit.append(sql, "trust.policy", "", detail), reason);
        TrustUpdater.setPolicy(sql, policy);

        candidates(sql, policy).forEach(row -> updater.settle(sql, row));
        return change;
    }

    private static List<Long> candidates(Sql sql, Policy policy) {
        return sql.numbers(
                "SELECT memory FROM threat UNION SELECT row FROM memory WHERE trust < ? ORDER BY 1",
                policy.threshold());
    }
}
