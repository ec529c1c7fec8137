package dev.memwarden.engine.integrity;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Verifies an open vault. */
public final class Integrity {
    private static final String PASSED = "vault.verify";

    private final Caller caller;
    private final Database db;
    private final AuditChain audit;
    private final Clock clock;
    private final Verifier verifier;
    private final ChainHead chainHeads;
    private final Pipeline pipeline;

    public Integrity(
            Caller caller,
            Database db,
            AuditChain audit,
            Clock clock,
            Verifier verifier,
            ChainHead chainHeads,
            Pipeline pipeline) {

        this.caller = caller;
        this.db = db;
        this.audit = audit;
        this.clock = clock;
        this.verifier = verifier;
        this.chainHeads = chainHeads;
        this.pipeline = pipeline;
    }

    /** Checks pages, schema, seals, lineage, indexes, the audit chain, the key file and the ledger. */
    public Verification verify(Progress progress) {
        return verify(null, progress);
    }

    /** With a chain head from {@link #exportChainHead}, it also finds a log cut short or a vault rolled back. */
    public Verification verify(@Nullable Path chainHead, Progress progress) {
        Caller.Inspector inspector = caller.inspector();
        Verification found = verifier.run(chainHead, progress);
        record(inspector, found);
        return found;
    }

    /** When a verification last passed. */
    public Optional<Instant> lastPassed() {
        caller.inspector();
        return db.read(Integrity::lastPassed);
    }

    public static Optional<Instant> lastPassed(Sql sql) {
        return sql.first(
                "SELECT at FROM audit WHERE action = ? ORDER BY number DESC LIMIT 1",
                row -> Instant.ofEpochMilli(row.getLong(1)),
                PASSED);
    }

    /** Writes where the audit log stands now, signed. It proves most when it is kept out of this computer's reach. */
    public void exportChainHead(Path file) {
        chainHeads.export(caller.officer(), file);
    }

    /** A failure goes to the spool, since a damaged file is best left unwritten. */
    private void record(Caller.Inspector inspector, Verification found) {
        if (!found.ok()) {
            pipeline.raise(Fault.Kind.VERIFY_FAILED, null, Reason.DAMAGED, sinceLastPassed());
            return;
        }
        try {
            db.run(inspector, sql -> audit.append(sql, PASSED, "", Map.of("memories", found.memories())));
        } catch (VaultException e) {
            // A vault on a full or read-only disk can still be sound.
            if (e.reason() != Reason.STORAGE) {
                throw e;
            }
        }
    }

    private Duration sinceLastPassed() {
        try {
            Instant created = Instant.ofEpochMilli(db.read(sql -> sql.number("SELECT at FROM audit LIMIT 1")));
            return Duration.between(lastPassed().orElse(created), clock.instant())
                    .abs();
        } catch (VaultException unreadable) {
            return Duration.ZERO;
        }
    }
}
