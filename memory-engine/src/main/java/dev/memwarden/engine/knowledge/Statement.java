package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Link;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.DateRange;
import dev.memwarden.engine.text.FutureDates;
import dev.memwarden.engine.text.Texts;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import org.jspecify.annotations.Nullable;

/**
 * A claim bound to its turn, with "I" resolved. It uses no words but the turn's own and its speaker's name, so that
 * erasing another turn leaves nothing behind in it.
 *
 * @param own whether it is about the user, and so belongs in their profile
 * @param value what tells it apart from the slot's other facts
 * @param borrowed whether that value is another turn's, which this one restates in other words or ends
 */
record Statement(MemoryRow turn, Claim claim, boolean own, String value, boolean borrowed) {
    private static final int MAX_SPEAKER_LENGTH = 100;

    /** Empty if the claim is about an "I" that has no name and is not the user, such as a web page's author. */
    static Optional<Statement> of(MemoryRow turn, Voice voice, Claim claim) {
        Memory memory = turn.memory();
        boolean userSpeaks = voice == Voice.USER;
        boolean relative = claim.subject().startsWith("my ");
        if (!relative && !claim.subject().equals(Claim.SPEAKER)) {
            return Optional.of(
                    about(turn, claim, claim.subject(), claim.subject().equals(Claim.USER)));
        }
        String name = memory.speaker();
        boolean named = name != null
                && !name.isBlank()
                && Origin.ofRole(memory.role()) != Origin.TOOL
                && !name.matches("(?i)user|human");
        if (!named && !userSpeaks) {
            return Optional.empty();
        }
        String speaker = name != null && named ? Texts.line(name, MAX_SPEAKER_LENGTH) : Claim.USER;
        String subject = relative ? speaker + "'s " + claim.subject().substring("my ".length()) : speaker;
        return Optional.of(about(turn, claim, subject, userSpeaks && !relative));
    }

    static Statement about(MemoryRow turn, Claim claim, String subject, boolean own) {
        boolean exclusive = claim.exclusive() || Relations.isExclusive(claim.relation());
        Claim bound = new Claim(subject, claim.relation(), claim.object(), claim.stance(), exclusive, claim.when());
        DateRange when = claim.when();
        String date = when != null && Relations.isEvent(claim.relation()) ? " " + when.inWords() : "";
        String value = Quantity.of(claim.relation(), claim.object())
                .map(Quantity::value)
                .orElseGet(() -> Entity.keyOf(claim.object()) + date);
        return new Statement(turn, bound, own, value, false);
    }

    /** The denial of a fact that the turn replaces without naming it. It goes when that fact does. */
    static Statement ending(MemoryRow turn, Claim denial, String value) {
        return new Statement(turn, denial, true, value, true);
    }

    Statement withValue(String other) {
        return new Statement(turn, claim, own, other, true);
    }

    FactSlot slot() {
        String rivalry = claim.exclusive()
                ? ""
                : Quantity.of(claim.relation(), claim.object())
                        .map(Quantity::slot)
                        .orElse(value);
        return new FactSlot(turn.space(), Entity.keyOf(claim.subject()), claim.relation(), rivalry);
    }

    String sentence() {
        return Relations.sentence(claim.subject(), claim.relation(), claim.object(), claim.when());
    }

    /** The fact that states this, unless it was corrected or deleted. */
    Optional<Long> fact(Sql sql) {
        FactSlot slot = slot();
        return sql.first(
                """
                SELECT t.memory FROM triple t CROSS JOIN memory m ON m.row = t.memory
                WHERE t.space = ? AND subject_key = ? AND relation = ? AND slot = ? AND value = ?
                    AND NOT retracted AND NOT m.erasing AND m.lifecycle <> 'deleted'""", row -> row.getLong(1), slot.space(), slot.subject(), slot.relation(), slot.value(), value);
    }

    /** It is stored as superseded, and so is not served until its slot's timeline says that it holds. */
    Draft draft() {
        Memory memory = turn.memory();
        return Draft.of(Tier.SEMANTIC, Kinds.FACT, sentence())
                .withKey(claim.relation())
                .withScope(memory.scope())
                .withAudience(memory.audience())
                .withOrigin(memory.origin())
                .withCreatedAt(memory.createdAt())
                .withLifecycle(Status.SUPERSEDED)
                .withLinks(List.of(Link.supportedBy(memory.id())));
    }

    void insertTriple(Sql sql, long fact) {
        FactSlot slot = slot();
        // One speaker's "their shop" is not another's.
        String objectKey =
                Entity.keyOf(claim.object()).replaceFirst("^their ", Matcher.quoteReplacement(slot.subject() + "'s "));
        sql.update(
                """
                INSERT INTO triple (memory, space, subject_key, relation, slot, value, object_key, subject, object, own)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                fact,
                slot.space(),
                slot.subject(),
                slot.relation(),
                slot.value(),
                value,
                objectKey,
                claim.subject(),
                claim.object(),
                own);
    }

    void insertClaim(Sql sql, @Nullable Long fact, @Nullable Long successor) {
        FactSlot slot = slot();
        DateRange when = claim.when();
        sql.update(
                """
                INSERT OR IGNORE INTO claim (turn, fact, successor, space, subject_key, relation, slot, value, stance,
                    said_at, date_from, date_to, wording)
                VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
                turn.row(),
                fact,
                successor,
                slot.space(),
                slot.subject(),
                slot.relation(),
                slot.value(),
                value,
                claim.stance(),
                FutureDates.saidAt(turn.memory()),
                when == null ? null : when.from(),
                when == null ? null : when.to(),
                borrowed ? ownWording() : null);
    }

    /** Empty if the object is not among the turn's words. */
    private String ownWording() {
        return claim.stance() != Claim.Stance.DENIED || turn.memory().text().contains(claim.object())
                ? claim.object()
                : "";
    }
}
