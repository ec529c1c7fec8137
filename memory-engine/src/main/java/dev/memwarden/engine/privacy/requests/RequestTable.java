package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.Ids;
import dev.memwarden.engine.ledger.Cases;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.Decision;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.proof.CertificateIssuer;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import java.time.Clock;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;

/** Keeps requests, and takes an erased person out of them. It checks no roles. */
public final class RequestTable implements CertificateIssuer.Register {

    private final Database db;
    private final AuditChain audit;
    private final IdentifierHashes identifiers;
    private final Cases cases;
    private final Clock clock;

    public RequestTable(Database db, AuditChain audit, IdentifierHashes identifiers, Cases cases, Clock clock) {
        this.db = db;
        this.audit = audit;
        this.identifiers = identifiers;
        this.cases = cases;
        this.clock = clock;
    }

    /** The request with this id or reference. */
    Optional<Request> find(Sql sql, String idOrReference) {
        return where(sql, "id = ?1 OR lower(body ->> '$.intake.reference') = lower(?1)", idOrReference.strip()).stream()
                .findFirst();
    }

    Request require(Sql sql, String idOrReference) {
        return find(sql, idOrReference)
                .orElseThrow(() -> new VaultException(
                        VaultException.Reason.NOT_FOUND, "There is no request with that reference."));
    }

    /** Refuses a reference that any request but this one has. */
    void requireFree(Sql sql, String reference, String id) {
        if (find(sql, reference).filter(other -> !other.id().equals(id)).isPresent()) {
            throw new VaultException(
                    VaultException.Reason.CONFLICT, "A request with that reference is in the register.");
        }
    }

    public Request requireOpen(Sql sql, String idOrReference) {
        Request request = require(sql, idOrReference);
        if (!request.open()) {
            throw new VaultException(VaultException.Reason.CONFLICT, "This request is closed.");
        }
        return request;
    }

    /** Saves the request. Hashes are only ever added, so that it can be found after its subject is gone. */
    public Request save(Sql sql, Request request) {
        Set<String> hashes = identifiers.all(request.intake().subject());
        hashes.addAll(hashesOf(sql, request.id()));
        sql.update(
                "INSERT OR REPLACE INTO request (id, body, hashes) VALUES (?, ?, ?)",
                request.id(),
                Json.mapper().writeValueAsString(request),
                String.join(" ", hashes));
        if (!request.open()) {
            Cases.close(sql, request.id());
        }
        return request;
    }

    /** Enters a request as it is, making up a reference if it has none. */
    Request add(Sql sql, Request.Intake given) {
        String id = Ids.random();
        String reference = given.reference().isBlank()
                ? Cases.referenceFor(id)
                : given.reference().strip();
        Request.Intake intake = new Request.Intake(
                reference,
                given.right(),
                given.law(),
                given.received(),
                given.subject(),
                given.ground().strip());
        audit.append(sql, "request.add", id, Map.of("right", intake.right(), "law", intake.law()));
        return save(sql, new Request(id, intake, null, null, null, null, CaseFile.EMPTY));
    }

    @Override
    public void complete(Sql sql, String id, String outcome) {
        where(sql, "id = ?", id).stream().filter(Request::open).forEach(request -> {
            save(sql, request.closed(new Request.Closing(today(), false, outcome)));
            audit.append(sql, "request.complete", id, Map.of());
        });
    }

    /**
     * Takes the subject out of the request that erased them and out of their other requests, and their identifiers
     * out of everyone else's. A namesake's request keeps its subject. One of theirs for another right, which has
     * yet to be answered, keeps them encrypted until it closes.
     */
    public void forget(Sql sql, String id, Subject subject) {
        SubjectMatcher matcher = new SubjectMatcher(subject);
        SamePerson person = new SamePerson(subject);
        for (Request request : where(sql, "1")) {
            Subject theirs = request.intake().subject();
            if (!request.id().equals(id) && theirs.tenant() != null && !person.reachesTenantOf(theirs)) {
                continue;
            }
            boolean same = request.id().equals(id) || person.isNamedIn(request);
            Request cleaned = same
                    ? withoutPerson(request, id).cleaned(matcher::redact, Subject.NOBODY)
                    : withoutStaleDecisions(sql, request).cleaned(matcher::redactCertain, theirs);
            if (!cleaned.equals(request)) {
                save(sql, cleaned);
            }
            if (same && !request.open()) {
                // The reasons are about the person, and outlast the erasure with each memory that stays.
                sql.update("DELETE FROM disclosure_ruling WHERE request = ?", request.id());
            }
        }
    }

    private Request withoutPerson(Request request, String erasedUnder) {
        boolean unanswered = request.open()
                && request.namesPerson()
                && request.intake().right() != Right.ERASURE
                && !request.id().equals(erasedUnder);
        CaseFile file = request.file().withoutPerson();
        return request.with(
                unanswered ? file.withSealed(cases.seal(request.intake().subject())) : file);
    }

    /** A decision can quote its memory, and must not outlive it. */
    private static Request withoutStaleDecisions(Sql sql, Request request) {
        Map<String, Decision> review = new HashMap<>(request.file().review());
        review.keySet()
                .removeIf(memory -> !sql.exists("SELECT 1 FROM memory WHERE id = ? AND status != 'erasing'", memory));
        return request.with(request.file().withReview(review));
    }

    Request noting(Sql sql, Request request, String author, String text) {
        return request.with(
                request.file().noting(new CaseFile.Note(today(), author, withoutErased(sql, request, text))));
    }

    /** What an officer types into an erased person's case must not bring their identifiers back. */
    String withoutErased(Sql sql, Request request, String text) {
        return request.namesPerson()
                ? text
                : new ErasedIdentifiers(identifiers, Set.copyOf(hashesOf(sql, request.id()))).cutFrom(text);
    }

    /** For a request whose identifiers were entered wrongly. */
    void dropHashes(Sql sql, String id) {
        sql.update("UPDATE request SET hashes = '' WHERE id = ?", id);
    }

    @Override
    public void reopen(Sql sql, String id) {
        where(sql, "id = ?", id).stream()
                .filter(request -> request.state() == Request.State.COMPLETED)
                .forEach(old -> {
                    save(sql, old.reopened());
                    audit.append(sql, "request.reopen", id, Map.of());
                });
    }

    /** Cleans the free text of the requests whose own person has been erased. */
    public void cleanNameless(Sql sql, UnaryOperator<String> clean) {
        for (Request request : where(sql, "1")) {
            if (request.intake().subject().all().isEmpty()
                    && !request.cleaned(clean, Subject.NOBODY).equals(request)) {
                save(sql, request.cleaned(clean, Subject.NOBODY));
            }
        }
    }

    /** Whom the request is about, also while it is open and no longer names them. */
    Subject subjectOf(Sql sql, Request request) {
        String sealed = request.file().sealed();
        if (sealed != null) {
            return cases.unseal(sealed);
        }
        Subject named = request.intake().subject();
        return named.all().isEmpty() ? cases.subjectOf(sql, request.id()).orElse(named) : named;
    }

    /** The identifiers in all requests, which an erasure of someone else knowingly leaves. */
    public List<String> identifiers(Sql sql) {
        return where(sql, "1").stream()
                .flatMap(request -> request.intake().subject().all().stream())
                .toList();
    }

    LocalDate today() {
        return LocalDate.ofInstant(
                clock.instant(), db.read(PrivacySettings::read).zone());
    }

    List<Request> where(Sql sql, String condition, Object... arguments) {
        return sql.list(
                "SELECT body FROM request WHERE " + condition,
                row -> Json.mapper().readValue(row.getString(1), Request.class),
                arguments);
    }

    List<String> hashesOf(Sql sql, String id) {
        return sql.first(
                        "SELECT hashes FROM request WHERE id = ? AND hashes != ''",
                        row -> List.of(row.getString(1).split(" ")),
                        id)
                .orElse(List.of());
    }
}
