package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.privacy.MeasureRegister;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.text.Texts;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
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

    private final Caller caller;
    private final Database db;
    private final AuditChain audit;
    private final MeasureRegister register;
    private final Approvals approvals;

    public Measures(Caller caller, Database db, AuditChain audit, MeasureRegister register, Approvals approvals) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
        this.register = register;
        this.approvals = approvals;
    }

    /** Those in force, oldest first. */
    public List<Measure> list() {
        caller.inspector();
        return db.read(sql -> sql.list(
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
                        register.covered(sql, row.getString(1)),
                        row.getBoolean(7),
                        row.getBoolean(8))));
    }

    /** Places a measure, owned by this officer. */
    public Measure place(Kind kind, Cover cover, String reason, @Nullable LocalDate reviewOn) {
        Caller.Officer officer = caller.officer();
        String note = AuditChain.requireReason(reason);
        SearchResult person = cover.person();
        if (person == null && cover.userIds().isEmpty() && cover.memoryIds().isEmpty()) {
            throw VaultException.badInput(
                    "There is nothing to cover. Give a user id, or a subject that has certain matches.");
        }
        String id = db.write(
                officer,
                sql -> register.place(
                        sql, Texts.word(kind), note, cover.userIds(), cover.memoryIds(), person, reviewOn));
        return list().stream()
                .filter(measure -> measure.id.equals(id))
                .findFirst()
                .orElseThrow();
    }

    /** Releases a measure. Returns false if it is a hold that now waits for a second officer to release it too. */
    public boolean release(String id, String reason) {
        Caller.Officer officer = caller.officer();
        String note = AuditChain.requireReason(reason);
        return db.write(officer, sql -> {
            Kind kind = sql.first(
                            "SELECT kind" + IN_FORCE + " AND id = ?",
                            row -> Texts.constant(Kind.class, row.getString(1)),
                            id)
                    .orElseThrow(() -> new VaultException(
                            VaultException.Reason.NOT_FOUND, "No hold or restriction with that id is in force."));
            String why = sql.first("SELECT reason FROM measure WHERE id = ?", row -> row.getString(1), id)
                    .orElseThrow();
            boolean waits = kind == Kind.HOLD
                    && approvals
                            .waitingFor(Act.RELEASE_HOLD, "Held for: " + why + "\nTo be released for: " + note, id)
                            .isPresent();
            if (!waits) {
                register.release(sql, id);
            }
            audit.note(
                    sql,
                    audit.append(sql, waits ? "privacy.release_ask" : "privacy.release", id, Map.of("kind", kind)),
                    note);
            return !waits;
        });
    }
}
