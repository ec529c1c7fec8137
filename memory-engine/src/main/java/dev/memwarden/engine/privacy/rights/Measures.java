package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.keys.SecretBox;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Legal holds and restrictions. Each covers chosen memories or a person: their accounts, and what is written about them
 * in any account, now or later.
 */
public final class Measures {
    /** What a measure does. */
    public enum Kind {
        /** Blocks erasure, retention and deletion. */
        HOLD,
        /** Keeps the data, but serves it to no one. */
        RESTRICTION
    }

    /**
     * What a measure is to cover.
     *
     * @param person the search for the person whom it follows into later writes, which also says in what tenant
     */
    public record Cover(
            List<String> userIds,
            List<String> memoryIds,
            @Nullable SearchResult person) {
        /** These accounts in every tenant, and these memories. */
        public Cover(List<String> userIds, List<String> memoryIds) {
            this(userIds, memoryIds, null);
        }

        /** The subject's accounts and certain matches. It is refused if there are none, as after a typing slip. */
        public static Cover of(SearchResult preview) {
            if (preview.certain().isEmpty()) {
                throw VaultException.badInput(
                        "No memory is certainly about this person, so there is nothing to cover. Check the spelling and the tenant.");
            }
            return inAdvance(preview);
        }

        /** The same for a person of whom the vault may hold nothing yet. */
        public static Cover inAdvance(SearchResult preview) {
            return new Cover(
                    preview.subject().userIds(),
                    preview.certain().stream().map(match -> match.memory().id()).toList(),
                    preview);
        }

        /** How many of the person's user ids have no memories. */
        public long emptyAccounts() {
            return person == null
                    ? 0
                    : userIds.stream()
                            .filter(user -> person.matches().stream()
                                    .noneMatch(match ->
                                            match.memory().scope().user().equals(user)))
                            .count();
        }
    }

    /**
     * A measure in force.
     *
     * @param memories how many it covers now
     * @param followsPerson whether it covers what is written about a person later, in any account
     * @param releaseAsked whether one officer has asked to release it, and a second has yet to agree
     */
    public record Measure(
            String id,
            Kind kind,
            String reason,
            String owner,
            @Nullable LocalDate reviewOn,
            Instant placedAt,
            long memories,
            boolean followsPerson,
            boolean releaseAsked) {}

    private static final String IN_FORCE = " FROM measure WHERE released_at IS NULL";

    private static final String CAUSES_OWED = "privacy.causes_owed";

    private final Engine engine;
    private final Causes causes;
    private final IdentifierHashes hashes;
    private final MeasureCauses covering;

    private Measures(Engine engine) {
        this.engine = engine;
        causes = new Causes(engine.states());
        hashes = engine.privacy().identifierHashes();
        covering = new MeasureCauses(
                engine.rows(), causes, hashes, new SecretBox(engine.keyring()::ledgerKey, "measure subject"));
    }

    public static Measures of(Engine engine) {
        return engine.part(Measures.class, Measures::new);
    }

    /** Those in force, oldest first. */
    public List<Measure> list() {
        engine.requirePerson();
        return engine.db()
                .read(sql -> sql.list(
                        "SELECT id, kind, reason, owner, review_on, placed_at, subject IS NOT NULL,"
                                + " EXISTS (SELECT 1 FROM proposal WHERE act = 'release_hold' AND digest = measure.id)"
                                + IN_FORCE + " ORDER BY placed_at",
                        row -> new Measure(
                                row.getString(1),
                                Texts.constant(Kind.class, row.getString(2)),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5) == null ? null : LocalDate.parse(row.getString(5)),
                                Instant.ofEpochMilli(row.getLong(6)),
                                causes.rowsWith(sql, row.getString(1)).size(),
                                row.getBoolean(7),
                                row.getBoolean(8))));
    }

    /** Places a measure, owned by this officer. */
    public Measure place(Kind kind, Cover cover, String reason, @Nullable LocalDate reviewOn) {
        engine.requireOfficer();
        String note = AuditChain.requireReason(reason);
        SearchResult person = cover.person();
        if (person == null && cover.userIds().isEmpty() && cover.memoryIds().isEmpty()) {
            throw VaultException.badInput(
                    "There is nothing to cover. Give a user id, or a subject that has certain matches.");
        }
        String id = Ids.random();
        engine.db().run(sql -> {
            List<String> firstIds = cover.memoryIds().stream()
                    .map(memory -> engine.rows().require(sql, memory).memory().firstId())
                    .toList();
            insert(sql, id, kind, note, Stream.concat(cover.userIds().stream().map(this::account), firstIds.stream()));
            sql.update(
                    "UPDATE measure SET review_on = ?, tenant = ?, subject = ? WHERE id = ?",
                    Objects.toString(reviewOn, null),
                    person == null ? "" : hashes.ofTenant(person.subject().tenant()),
                    person == null ? null : covering.seal(MeasureCoverage.Person.of(person, hashes)),
                    id);
            covering.coverPlaced(
                    sql, id, firstIds, cover.userIds(), person == null ? Long.MAX_VALUE : person.position());
            auditPlacing(sql, id, kind);
        });
        return list().stream()
                .filter(measure -> measure.id.equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** Releases a measure. Returns false if it is a hold that now waits for a second officer to release it too. */
    public boolean release(String id, String reason) {
        engine.requireOfficer();
        String note = AuditChain.requireReason(reason);
        return engine.db().write(sql -> {
            Kind kind = sql.first(
                            "SELECT kind" + IN_FORCE + " AND id = ?",
                            row -> Texts.constant(Kind.class, row.getString(1)),
                            id)
                    .orElseThrow(() -> new VaultException(
                            VaultException.Reason.NOT_FOUND, "No hold or restriction with that id is in force."));
            String why = sql.first("SELECT reason FROM measure WHERE id = ?", row -> row.getString(1), id)
                    .orElseThrow();
            boolean waits = kind == Kind.HOLD
                    && engine.privacy()
                            .approvals(engine.caller())
                            .waitingFor(Act.RELEASE_HOLD, "Held for: " + why + "\nTo be released for: " + note, id)
                            .isPresent();
            if (!waits) {
                sql.update(
                        "UPDATE measure SET released_at = ?, subject = NULL WHERE id = ?",
                        engine.clock().millis(),
                        id);
                causes.recompute(sql, causes.rowsWith(sql, id));
            }
            engine.audit()
                    .note(
                            sql,
                            engine.audit()
                                    .append(
                                            sql,
                                            waits ? "privacy.release_ask" : "privacy.release",
                                            id,
                                            Map.of("kind", kind)),
                            note);
            return !waits;
        });
    }

    /** Extends the measures in force to a memory that has just been stored. */
    public void coverNew(Sql sql, MemoryRow row) {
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
        insert(sql, erasure, Kind.RESTRICTION, reason, firstIds.stream());
        covering.coverPlaced(sql, erasure, firstIds, List.of(), Long.MAX_VALUE);
        auditPlacing(sql, erasure, Kind.RESTRICTION);
    }

    /** Takes an erased person's identifiers out of the restrictions. A hold keeps them, as it keeps their data. */
    public void forget(Sql sql, Subject erased) {
        covering.forget(sql, erased);
    }

    /** Works out the causes that a vault of format 1 did not store. */
    public void finishUpgrade() {
        if (engine.db().read(sql -> Settings.get(sql, CAUSES_OWED)).isPresent()) {
            reapply();
        }
    }

    /** Brings a restored or repaired database's memories into line with the register. */
    public void reapply() {
        engine.db().run(sql -> {
            covering.coverAll(sql);
            adopt(sql, Kind.HOLD, "held");
            adopt(sql, Kind.RESTRICTION, "restricted");
            causes.recompute(
                    sql,
                    sql.numbers("SELECT row FROM memory WHERE restricted OR held OR id IN (SELECT memory FROM cause)"));
            Settings.put(sql, CAUSES_OWED, null);
        });
    }

    /** A flag whose cause is lost is never dropped. It gets a measure of its own, which an officer can release. */
    private void adopt(Sql sql, Kind kind, String flag) {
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

    private void insert(Sql sql, String id, Kind kind, String reason, Stream<String> covers) {
        sql.update(
                "INSERT INTO measure (id, kind, reason, owner, placed_at, covers) VALUES (?, ?, ?, ?, ?, ?)",
                id,
                kind,
                reason,
                engine.actor().name(),
                engine.clock().millis(),
                covers.distinct().collect(Collectors.joining(" ")));
    }

    private void auditPlacing(Sql sql, String id, Kind kind) {
        int memories = causes.rowsWith(sql, id).size();
        engine.audit().append(sql, "privacy." + Texts.word(kind), id, Map.of("memories", memories));
    }

    private String account(String user) {
        return hashes.ofForm(Subject.Term.USER_ID, user);
    }
}
