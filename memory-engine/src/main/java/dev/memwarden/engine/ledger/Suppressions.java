package dev.memwarden.engine.ledger;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.Instant;
import java.util.List;
import java.util.Map;

/** The erased people and records that the write gate refuses, known by keyed hashes alone. */
public final class Suppressions {
    /**
     * What one erasure keeps out.
     *
     * @param id the erasure's id
     * @param reference that of the request that it answered; empty if none
     */
    public record Suppression(String id, String reference, Instant since, Instant until, State state) {}

    /** Whether a suppression still keeps anything out. */
    public enum State {
        IN_FORCE,
        EXPIRED,
        LIFTED
    }

    private final Caller caller;
    private final Database db;
    private final AuditChain audit;
    private final Ledger ledger;
    private final IdentifierHashes hashes;
    private final Clock clock;

    public Suppressions(
            Caller caller, Database db, AuditChain audit, Ledger ledger, IdentifierHashes hashes, Clock clock) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
        this.ledger = ledger;
        this.hashes = hashes;
        this.clock = clock;
    }

    /** Newest first. */
    public List<Suppression> list() {
        return where("1");
    }

    /** Those that cover any of the subject's identifiers. */
    public List<Suppression> of(Subject subject) {
        return where("erasure IN (SELECT erasure FROM suppressed WHERE hash IN " + Sql.LIST + ")", hashes.all(subject));
    }

    /** Lets the person's data in again. What was erased stays erased, also after a restore. */
    public void lift(String id, String reason) {
        Caller.Officer officer = caller.officer();
        String note = AuditChain.requireReason(reason);
        db.run(officer, sql -> {
            if (where("erasure = ? AND lifted_at IS NULL", id).isEmpty()) {
                throw new VaultException(
                        VaultException.Reason.NOT_FOUND, "There is no suppression with that id to lift.");
            }
            audit.note(sql, audit.append(sql, "privacy.suppression_lift", id, Map.of()), note);
            ledger.append(sql, LedgerEntry.lifting(id, clock.instant()));
        });
    }

    private List<Suppression> where(String condition, Object... arguments) {
        caller.inspector();
        long now = clock.millis();
        return db.read(sql -> sql.list(
                "SELECT erasure, coalesce(body ->> '$.intake.reference', ''), since, until, lifted_at"
                        + " FROM suppression LEFT JOIN request ON request.id = suppression.request WHERE "
                        + condition + " ORDER BY since DESC",
                row -> new Suppression(
                        row.getString(1),
                        row.getString(2),
                        Instant.ofEpochMilli(row.getLong(3)),
                        Instant.ofEpochMilli(row.getLong(4)),
                        Sql.instant(row, 5) != null
                                ? State.LIFTED
                                : row.getLong(4) > now ? State.IN_FORCE : State.EXPIRED),
                arguments));
    }
}
