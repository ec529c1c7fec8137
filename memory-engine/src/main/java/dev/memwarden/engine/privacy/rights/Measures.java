package dev.memwarden.engine.privacy.rights;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.ledger.IdentifierHashes;
import dev.memwarden.engine.privacy.search.Preview;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.store.Ids;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import dev.memwarden.engine.wiring.Engine;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Legal holds and restrictions. Each covers chosen memories, and whole accounts with what is written to them later. */
public final class Measures {
    /** What a measure does. */
    public enum Kind {
        /** Blocks erasure, retention and deletion. */
        HOLD,
        /** Keeps the data, but serves it to no one. */
        RESTRICTION
    }

    /** What a measure is to cover. */
    public record Cover(List<String> userIds, List<String> memoryIds) {
        /** The subject's accounts, and the certain matches in other people's. */
        public static Cover of(Preview preview) {
            return new Cover(
                    preview.subject().userIds(),
                    preview.certain().stream().map(match -> match.memory().id()).toList());
        }
    }

    /**
     * A measure in force.
     *
     * @param memories how many it covers now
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
            boolean releaseAsked) {}

    private static final String IN_FORCE = " FROM measure WHERE released_at IS NULL";

    private final Engine engine;

    private Measures(Engine engine) {
        this.engine = engine;
    }

    public static Measures of(Engine engine) {
        return engine.part(Measures.class, Measures::new);
    }

    /** Those in force, oldest first. */
    public List<Measure> list() {
        engine.requirePerson();
        return engine.db()
                .read(sql -> sql.list(
                        "SELECT id, kind, reason, owner, review_on, placed_at, covers, release_asked_by" + IN_FORCE
                                + " ORDER BY placed_at",
                        row -> new Measure(
                                row.getString(1),
                                Texts.constant(Kind.class, row.getString(2)),
                                row.getString(3),
                                row.getString(4),
                                row.getString(5) == null ? null : LocalDate.parse(row.getString(5)),
                                Instant.ofEpochMilli(row.getLong(6)),
                                covered(sql, row.getString(7)).size(),
                                row.getString(8) != null)));
    }

    /** Places a measure, owned by this officer. */
    public Measure place(Kind kind, Cover cover, String reason, @Nullable LocalDate reviewOn) {
        engine.requireOfficer();
        String note = AuditChain.requireReason(reason);
        if (cover.userIds().isEmpty() && cover.memoryIds().isEmpty()) {
            throw VaultException.badInput(
                    "There is nothing to cover. Give a user id, or a subject that has certain matches.");
        }
        String id = Ids.random();
        engine.db().run(sql -> {
            String covers = Stream.concat(
                            cover.userIds().stream().map(this::account),
                            cover.memoryIds().stream()
                                    .map(memory -> engine.rows()
                                            .require(sql, memory)
                                            .memory()
                                            .firstId()))
                    .distinct()
                    .collect(Collectors.joining(" "));
            sql.update(
                    "INSERT INTO measure (id, kind, reason, owner, review_on, placed_at, covers) VALUES (?, ?, ?, ?, ?, ?, ?)",
                    id,
                    kind,
                    note,
                    engine.actor().name(),
                    Objects.toString(reviewOn, null),
                    engine.clock().millis(),
                    covers);
            Set<Long> rows = covered(sql, covers);
            rows.forEach(row -> mark(sql, row, kind, true));
            engine.audit().append(sql, "privacy." + Texts.word(kind), id, Map.of("memories", rows.size()));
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
            boolean seconded = sql.exists(
                    "SELECT 1 FROM measure WHERE id = ? AND release_asked_by != ?",
                    id,
                    engine.actor().id());
            boolean waits = kind == Kind.HOLD && PrivacySettings.of(engine).secondOfficer() && !seconded;
            if (waits) {
                sql.update(
                        "UPDATE measure SET release_asked_by = ? WHERE id = ?",
                        engine.actor().id(),
                        id);
            } else {
                sql.update(
                        "UPDATE measure SET released_at = ? WHERE id = ?",
                        engine.clock().millis(),
                        id);
                Set<Long> freed = coveredWhere(sql, "id = ?", id);
                freed.removeAll(coveredWhere(sql, "released_at IS NULL AND kind = ?", kind));
                freed.forEach(row -> mark(sql, row, kind, false));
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

    /** Extends the measures on an account to a memory that has just been stored in it. */
    public void coverNew(Sql sql, MemoryRow row) {
        if (sql.exists("SELECT 1" + IN_FORCE)) {
            sql.list(
                            "SELECT DISTINCT kind" + IN_FORCE + " AND instr(covers, ?)",
                            found -> Texts.constant(Kind.class, found.getString(1)),
                            account(row.memory().scope().user()))
                    .forEach(kind -> mark(sql, row.row(), kind, true));
        }
    }

    /** Brings a restored database's memories into line with the register. */
    public void reapply() {
        engine.db().run(sql -> {
            coveredWhere(sql, "released_at IS NOT NULL AND kind = ?", Kind.HOLD)
                    .forEach(row -> mark(sql, row, Kind.HOLD, false));
            for (Kind kind : Kind.values()) {
                coveredWhere(sql, "released_at IS NULL AND kind = ?", kind).forEach(row -> mark(sql, row, kind, true));
            }
        });
    }

    private Set<Long> coveredWhere(Sql sql, String condition, Object argument) {
        return covered(
                sql,
                String.join(
                        " ",
                        sql.list("SELECT covers FROM measure WHERE " + condition, row -> row.getString(1), argument)));
    }

    private Set<Long> covered(Sql sql, String covers) {
        Set<String> keys = new HashSet<>(List.of(covers.split(" ")));
        List<String> users = sql.list("SELECT DISTINCT user FROM memory", row -> row.getString(1)).stream()
                .filter(user -> keys.contains(account(user)))
                .toList();
        Set<Long> rows =
                new TreeSet<>(sql.numbers("SELECT row FROM memory WHERE NOT erasing AND user IN " + Sql.LIST, users));
        rows.addAll(sql.numbers("SELECT row FROM memory WHERE NOT erasing AND id IN " + Sql.LIST, keys));
        rows.addAll(sql.numbers(
                "SELECT row FROM memory WHERE NOT erasing AND version > 1 AND first_id IN " + Sql.LIST, keys));
        return rows;
    }

    private void mark(Sql sql, long row, Kind kind, boolean on) {
        engine.states().change(sql, row, state -> kind == Kind.HOLD ? state.withHeld(on) : state.withRestricted(on));
    }

    private String account(String user) {
        return IdentifierHashes.of(engine).ofForm(Subject.Term.USER_ID, user);
    }
}
