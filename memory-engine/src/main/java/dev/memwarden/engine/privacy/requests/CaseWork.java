package dev.memwarden.engine.privacy.requests;

import static dev.memwarden.engine.privacy.requests.Rules.require;

import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Clue;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.Decision;
import dev.memwarden.engine.privacy.proof.Certificates;
import dev.memwarden.engine.privacy.search.Tenants;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Keeps a request's file: its owner, notes, letters and saved review, and corrections of what was entered. */
public final class CaseWork {
    private final Caller caller;
    private final Database db;
    private final AuditChain audit;
    private final IdentifierHashes identifiers;
    private final RequestTable table;

    CaseWork(Caller caller, Database db, AuditChain audit, IdentifierHashes identifiers, RequestTable table) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
        this.identifiers = identifiers;
        this.table = table;
    }

    /**
     * Corrects what was entered. Other identifiers, or another right, void a proposed erasure.
     *
     * @param owner who answers for it; blank for nobody
     * @param language of its letters
     */
    public Request edit(String request, Request.Intake intake, String owner, String language) {
        return db.write(caller.officer(), sql -> {
            Request old = table.require(sql, request);
            Request edited = old.intake().equals(intake) ? old : corrected(sql, old, intake);
            edited = edited.with(edited.file()
                    .assigned(table.withoutErased(sql, old, Rules.owner(owner)), CaseFile.language(language)));
            if (edited.equals(old)) {
                return old;
            }
            if (!old.intake().subject().equals(intake.subject())) {
                table.dropHashes(sql, old.id());
            }
            audit.append(sql, "request.edit", old.id(), changes(old.intake(), intake));
            return table.save(sql, edited);
        });
    }

    public Request note(String request, String text) {
        return change(
                request,
                "request.note",
                Map.of(),
                (sql, old) -> table.noting(sql, old, caller.actor().name(), AuditChain.requireReason(text)));
    }

    /** Opens a closed request again, under its old deadline. How it had ended becomes a note. */
    public Request reopen(String request, String reason) {
        String why = AuditChain.requireReason(reason);
        return change(request, "request.reopen", Map.of(), (sql, old) -> {
            Request.Closing closing = old.closing();
            require(closing != null, "This request is open.");
            String ended = (Objects.requireNonNull(closing).refused() ? "refused" : "completed") + " on " + closing.on()
                    + ": " + closing.note();
            return table.noting(
                    sql, old.reopened(), caller.actor().name(), "Reopened: " + why + "\nIt had been " + ended);
        });
    }

    /** Records why the work goes on although the person's identity has not been checked. */
    public Request proceedUnchecked(String request, String reason) {
        String why = AuditChain.requireReason(reason);
        return change(
                request,
                "request.unchecked",
                Map.of(),
                (sql, old) -> old.with(old.file().withUnchecked(table.withoutErased(sql, old, why))));
    }

    /** Keeps the decisions so far with an open request, and the identifiers that the search went by. */
    public Request saveReview(String request, Subject searched, Map<String, Decision> decisions) {
        return db.write(caller.officer(), sql -> {
            Request old = table.requireOpen(sql, request);
            Map<String, Decision> kept = new HashMap<>();
            decisions.forEach((id, one) ->
                    kept.put(id, new Decision(one.action(), table.withoutErased(sql, old, one.text()))));
            Request saved = old.with(old.file().withReview(kept));
            // A proposed erasure is searched for again by the request's identifiers, so those stay as they are.
            if (old.namesPerson() && old.approval() == null) {
                saved = saved.with(old.intake().about(old.intake().subject().with(searched)));
            }
            if (saved.equals(old)) {
                return old;
            }
            audit.append(sql, "request.review", old.id(), Map.of("decisions", decisions.size()));
            return table.save(sql, saved);
        });
    }

    /**
     * Keeps a letter, in place of an unsent one of its kind. Once the person is erased, its text is not kept.
     *
     * @param sent null if it has not gone out yet
     */
    public Request keepLetter(String request, LetterKind kind, String language, String text, @Nullable LocalDate sent) {
        CaseFile.Letter letter =
                new CaseFile.Letter(kind, CaseFile.language(language), Rules.letter(text), table.today(), sent);
        return file(request, kind, sent, old -> old.namesPerson() ? letter : letter.withText(""));
    }

    /** Records that the letter of this kind went out. It need not have been written here. */
    public Request markSent(String request, LetterKind kind, LocalDate day) {
        return file(request, kind, day, old -> {
            Optional<CaseFile.Letter> draft = old.file().letters().stream()
                    .filter(letter -> letter.kind() == kind && letter.sent() == null)
                    .findFirst();
            return draft.map(one -> new CaseFile.Letter(kind, one.language(), one.text(), one.written(), day))
                    .orElse(new CaseFile.Letter(kind, old.file().language(), "", day, day));
        });
    }

    private Request corrected(Sql sql, Request old, Request.Intake intake) {
        Rules.intake(intake, table.today());
        require(!intake.reference().isBlank(), "Give a reference.");
        table.requireFree(sql, intake.reference(), old.id());
        Request.Intake was = old.intake();
        boolean samePerson = was.subject().equals(intake.subject());
        boolean sameRight = was.right() == intake.right();
        if (!samePerson
                || !sameRight
                || was.law() != intake.law()
                || !was.received().equals(intake.received())) {
            require(
                    Certificates.find(sql, old.id()).isEmpty(),
                    "A certificate has been signed for this request, so its person, right, law and date stand.");
            require(old.open(), "This request is closed. Reopen it first.");
            require(
                    old.file().pauses().stream()
                            .noneMatch(pause -> pause.asked().isBefore(intake.received())),
                    "The person was asked a question before that day of receipt.");
        }
        Request edited = old.with(new Request.Intake(
                table.withoutErased(sql, old, intake.reference().strip()),
                intake.right(),
                intake.law(),
                intake.received(),
                intake.subject(),
                table.withoutErased(sql, old, intake.ground().strip())));
        if (!samePerson) {
            require(old.namesPerson(), "This person has been erased, so the request cannot name anyone.");
            require(edited.namesPerson(), "Give a name, an e-mail address, a phone number or a user id.");
            Tenants.require(sql, identifiers, intake.subject());
            if (!new SamePerson(intake.subject()).sharesAnything(was.subject())) {
                // It is someone else now, whom nobody has checked or reviewed.
                edited = edited.identified(null)
                        .with(edited.file().withReview(Map.of()).withUnchecked(null));
                sql.update("DELETE FROM disclosure_ruling WHERE request = ?", old.id());
            } else if (!intake.subject().all().containsAll(was.subject().all())
                    || !Objects.equals(was.subject().tenant(), intake.subject().tenant())) {
                edited = withCautiousDecisions(sql, edited);
            }
        }
        return samePerson && sameRight ? edited : edited.proposing(null);
    }

    /** A replaced identifier may have been a namesake's, so only what keeps or withholds the person's data stands. */
    private Request withCautiousDecisions(Sql sql, Request request) {
        Map<String, Decision> review = new HashMap<>(request.file().review());
        boolean dropped = review.values().removeIf(one -> !one.keepsOnLegalGround(Clue.FULL_NAME));
        int undone = sql.update(
                "DELETE FROM disclosure_ruling WHERE request = ? AND action NOT IN ('withhold', 'redact')",
                request.id());
        undone += sql.update(
                "UPDATE disclosure_ruling SET action = 'withhold', text = '' WHERE request = ? AND action = 'redact'",
                request.id());
        return !dropped && undone == 0
                ? request
                : table.noting(
                        sql,
                        request.with(request.file().withReview(review)),
                        caller.actor().name(),
                        "An identifier was replaced, so the matches have to be reviewed again.");
    }

    private Request file(
            String request, LetterKind kind, @Nullable LocalDate sent, Function<Request, CaseFile.Letter> letter) {
        require(!kind.isRecord(), "The Article 30 record belongs to no request.");
        String action = sent == null ? "request.letter" : "request.letter_sent";
        return change(request, action, Map.of("kind", kind), (sql, old) -> {
            if (sent != null) {
                Rules.day(old, sent, table.today());
            }
            return old.with(old.file().filing(letter.apply(old)));
        });
    }

    private Request change(
            String request, String action, Map<String, ?> detail, BiFunction<Sql, Request, Request> change) {
        return db.write(caller.officer(), sql -> {
            Request old = table.require(sql, request);
            Request changed = change.apply(sql, old);
            if (!changed.equals(old)) {
                audit.append(sql, action, old.id(), detail);
                table.save(sql, changed);
            }
            return changed;
        });
    }

    /** What moves a deadline is logged with its old value. */
    private static Map<String, Object> changes(Request.Intake was, Request.Intake now) {
        Map<String, Object> changes = new HashMap<>();
        if (!was.received().equals(now.received())) {
            changes.put(
                    "was_received", was.received().atStartOfDay(ZoneOffset.UTC).toInstant());
        }
        if (was.law() != now.law()) {
            changes.put("was_law", was.law());
        }
        if (was.right() != now.right()) {
            changes.put("was_right", was.right());
        }
        changes.put("identifiers_changed", !was.subject().equals(now.subject()));
        return changes;
    }
}
