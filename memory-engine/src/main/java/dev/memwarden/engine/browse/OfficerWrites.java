package dev.memwarden.engine.browse;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.write.WritePath;
import java.time.Clock;
import java.time.Instant;
import java.util.Map;
import java.util.Objects;

/** Stores what an officer writes, with the reason in the audit log. */
public final class OfficerWrites {

    private final Database db;
    private final MemoryRows rows;
    private final Lineage lineage;
    private final SourceRegistry sources;
    private final AuditChain audit;
    private final WritePath writes;
    private final Clock clock;

    public OfficerWrites(
            Database db,
            MemoryRows rows,
            Lineage lineage,
            SourceRegistry sources,
            AuditChain audit,
            WritePath writes,
            Clock clock) {
        this.db = db;
        this.rows = rows;
        this.lineage = lineage;
        this.sources = sources;
        this.audit = audit;
        this.writes = writes;
        this.clock = clock;
    }

    WriteResult add(Draft draft, String reason) {
        Instant said = Objects.requireNonNullElse(draft.createdAt(), clock.instant());
        return write(draft.withCreatedAt(said), "memory.add", reason);
    }

    WriteResult correct(String id, String text, String reason) {
        Draft draft = db.read(sql -> {
            MemoryRow old = rows.require(sql, id);
            return Draft.revising(old.memory(), text).withLinks(lineage.links(sql, old.row()));
        });
        return write(draft, "memory.correct", reason);
    }

    private WriteResult write(Draft draft, String action, String reason) {
        String note = AuditChain.requireReason(reason);
        return writes.write(
                sources.officers(),
                draft.withOrigin(Origin.OFFICER),
                (sql, given, row) -> audit.note(sql, audit.append(sql, action, row, Map.of()), note));
    }
}
