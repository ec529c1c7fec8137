package dev.memwarden.engine.working;

import dev.memwarden.engine.Status;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Deletes memories for an agent. Every version goes, so that none comes back in a query about the past. */
public final class AgentDeletes {
    private final Database db;
    private final MemoryRows rows;
    private final StateChanges states;
    private final Lineage lineage;
    private final AuditChain audit;

    public AgentDeletes(Database db, MemoryRows rows, StateChanges states, Lineage lineage, AuditChain audit) {
        this.db = db;
        this.rows = rows;
        this.states = states;
        this.lineage = lineage;
        this.audit = audit;
    }

    /** Deletes all that is chosen or, if one is on legal hold, none. {@code action} is the audit log's word for it. */
    void delete(Caller.Agent agent, String action, Function<Sql, List<MemoryRow>> choice) {
        db.run(agent, sql -> choice.apply(sql).forEach(row -> deleteVersions(sql, action, row)));
    }

    private void deleteVersions(Sql sql, String action, MemoryRow row) {
        List<MemoryRow> versions = rows.versions(sql, row.memory().firstId());
        List<Long> numbers = versions.stream().map(MemoryRow::row).toList();
        rows.byRows(sql, lineage.withDependents(sql, numbers)).forEach(StateChanges::requireNotHeld);
        for (MemoryRow version : versions) {
            if (version.state().lifecycle() != Status.DELETED) {
                states.change(sql, version.row(), state -> state.withLifecycle(Status.DELETED));
                audit.append(sql, action, version, Map.of());
            }
        }
    }
}
