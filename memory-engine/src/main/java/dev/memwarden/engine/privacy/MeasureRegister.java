package dev.memwarden.engine.privacy;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.SecretBox;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Enters holds and restrictions, and keeps each memory's flags in line with them. It checks no roles. */
public final class MeasureRegister implements MemoryListener {
    private static final String HOLD = "hold";
    private static final String RESTRICTION = "restriction";
    private static final String CAUSES_OWED = "privacy.causes_owed";

    private final MeasureCauses covering;
    private final Supplier<Actor> opener;
    private final Database db;
    private final MemoryRows rows;
    private final Causes causes;
    private final AuditChain audit;
    private final IdentifierHashes hashes;
    private final Clock clock;

    public MeasureRegister(
            Database db,
            MemoryRows rows,
            Causes causes,
            AuditChain audit,
            IdentifierHashes hashes,
            Clock clock,
            Keyring keyring) {
        this.db = db;
        this.rows = rows;
        this.causes = causes;
        this.audit = audit;
        this.hashes = hashes;
        this.clock = clock;
        opener = keyring::actor;
        covering = new MeasureCauses(rows, causes, hashes, new SecretBox(keyring::ledgerKey, "measure subject"));
    }

    /**
     * Places a measure, and returns its id.
     *
     * @param kind "hold" or "restriction"
     * @param person the search for the person whom it follows into later writes
     */
    public String place(
            Sql sql,
            String kind,
            String reason,
            List<String> userIds,
            List<String> memoryIds,
            @Nullable SearchResult person,
            @Nullable LocalDate reviewOn) {
        String id = Ids.random();
        List<String> firstIds = memoryIds.stream()
                .map(memory -> rows.require(sql, memory).memory().firstId())
                .toList();
        insert(sql, id, kind, reason, Stream.concat(userIds.stream().map(this::account), firstIds.stream()));
        sql.update(
                "UPDATE measure SET review_on = ?, tenant = ?, subject = ? WHERE id = ?",
                Objects.toString(reviewOn, null),
                person == null ? "" : hashes.ofTenant(person.subject().tenant()),
                person == null ? null : covering.seal(MeasureCoverage.Person.of(person, hashes)),
                id);
        covering.coverPlaced(sql, id, firstIds, userIds, person == null ? Long.MAX_VALUE : person.position());
        auditPlacing(sql, id, kind);
        return id;
    }

    public void release(Sql sql, String id) {
        sql.update("UPDATE measure SET released_at = ?, subject = NULL WHERE id = ?", clock.millis(), id);
        causes.recompute(sql, causes.rowsWith(sql, id));
    }

    /** How many memories the measure covers now. */
    public int covered(Sql sql, String id) {
        return causes.rowsWith(sql, id).size();
    }

    /** Extends the measures in force to a memory that has just been stored. */
    @Override
    public void stored(Sql sql, MemoryRow row) {
        covering.coverNew(sql, row);
    }

    /**
     * Restricts what an erasure keeps on a legal ground, under the erasure's id. If that restriction is on record, in
     * force or released, it stands as it is.
     */
    public void restrictKept(Sql sql, String erasure, List<String> memoryIds, String reason) {
        if (memoryIds.isEmpty() || sql.exists("SELECT 1 FROM measure WHERE id = ?", erasure)) {
            return;
        }
        List<String> firstIds =
                sql.list("SELECT first_id FROM memory WHERE id IN " + Sql.LIST, row -> row.getString(1), memoryIds);
        insert(sql, erasure, RESTRICTION, reason, firstIds.stream());
        covering.coverPlaced(sql, erasure, firstIds, List.of(), Long.MAX_VALUE);
        auditPlacing(sql, erasure, RESTRICTION);
    }

    /** Takes an erased person's identifiers out of the restrictions. A hold keeps them, as it keeps their data. */
    public void forget(Sql sql, Subject erased) {
        covering.forget(sql, erased);
    }

    /** Works out the causes that a vault of format 1 did not store. */
    public void finishUpgrade() {
        if (db.read(sql -> Settings.get(sql, CAUSES_OWED)).isPresent()) {
            reapply();
        }
    }

    /** Brings a restored or repaired database's memories into line with the register. */
    public void reapply() {
        db.run(sql -> {
            covering.coverAll(sql);
            adopt(sql, HOLD, "held");
            adopt(sql, RESTRICTION, "restricted");
            causes.recompute(
                    sql,
                    sql.numbers("SELECT row FROM memory WHERE restricted OR held OR id IN (SELECT memory FROM cause)"));
            Settings.put(sql, CAUSES_OWED, null);
        });
    }

    /** A flag whose cause is lost is never dropped. It gets a measure of its own, which an officer can release. */
    private void adopt(Sql sql, String kind, String flag) {
        List<Long> unexplained = sql.numbers(
                "SELECT row FROM memory m WHERE " + flag + " AND NOT erasing AND NOT EXISTS (SELECT 1 FROM cause"
                        + " LEFT JOIN measure ON measure.id = cause"
                        + " WHERE memory = m.id AND coalesce(measure.kind, 'restriction') = ?)",
                kind);
        if (!unexplained.isEmpty()) {
            String id = Ids.random();
            insert(sql, id, kind, "Found in force, with no record of why", Stream.of());
            sql.update("INSERT INTO cause SELECT id, ?, 0 FROM memory WHERE row IN " + Sql.LIST, id, unexplained);
            auditPlacing(sql, id, kind);
        }
    }

    private void insert(Sql sql, String id, String kind, String reason, Stream<String> covers) {
        sql.update(
                "INSERT INTO measure (id, kind, reason, owner, placed_at, covers) VALUES (?, ?, ?, ?, ?, ?)",
                id,
                kind,
                reason,
                sql.author().orElseGet(opener).name(),
                clock.millis(),
                covers.distinct().collect(Collectors.joining(" ")));
    }

    private void auditPlacing(Sql sql, String id, String kind) {

        audit.append(sql, "privacy." + kind, id, Map.of("memories", covered(sql, id)));
    }

    private String account(String user) {
        return hashes.ofForm(Subject.Term.USER_ID, user);
    }
}
