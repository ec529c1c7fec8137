package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.ledger.IdentifierHashes;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.personal.subject.SubjectMatcher;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.proof.Certificates;
import dev.memwarden.engine.privacy.search.Tenants;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.text.Texts;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The register of requests. A request is named by its id or its reference. */
public final class Requests {
    private static final int MAX_TEXT = 4000;

    /**
     * A request against its deadline.
     *
     * @param daysLeft to the day on which it is due, from today or from the day it was closed; negative if late
     * @param acknowledgeBy null where the law sets no such day
     * @param outcome what its certificate says; null if it has none
     */
    public record Standing(
            Request request,
            Law.Deadline deadline,
            long daysLeft,
            @Nullable LocalDate acknowledgeBy,
            Certificate.@Nullable Outcome outcome) {
        /** The certificate's outcome if there is one, and otherwise the request's state. */
        public String words() {
            return outcome != null && request.state() != Request.State.REFUSED && request.approval() == null
                    ? outcome.words()
                    : Texts.word(request.state()).replace('_', ' ');
        }

        public boolean overdue() {
            return request.open() && daysLeft < 0;
        }

        /** Whether it is open and within a week of the plain deadline, or past it. */
        public boolean urgent() {
            return request.open() && daysLeft - ChronoUnit.DAYS.between(deadline.plain(), deadline.due()) <= 7;
        }
    }

    private final Caller caller;
    private final Database db;
    private final AuditChain audit;
    private final IdentifierHashes identifiers;
    private final RequestTable table;

    public Requests(Caller caller, Database db, AuditChain audit, IdentifierHashes identifiers, RequestTable table) {
        this.caller = caller;
        this.db = db;
        this.audit = audit;
        this.identifiers = identifiers;
        this.table = table;
    }

    /** Today, in the time zone of the privacy settings. */
    public LocalDate today() {
        return table.today();
    }

    /** Open requests first, each group by deadline. */
    public List<Standing> list() {
        caller.inspector();
        return standings(db.read(sql -> table.where(sql, "1")));
    }

    public Standing get(String request) {
        caller.inspector();
        Request found = db.read(sql -> table.require(sql, request));
        return standings(List.of(found)).get(0);
    }

    /** Whom the request is about. An erased person is known until their case closes. */
    public Subject subjectOf(String request) {
        caller.inspector();
        return db.read(sql -> table.subjectOf(sql, table.require(sql, request)));
    }

    /** The requests of whoever has one of these identifiers, also those that no longer name anyone. */
    public List<Standing> of(Subject subject) {
        caller.inspector();
        Set<String> hashes = identifiers.all(subject);
        return standings(db.read(sql -> table.where(sql, "1").stream()
                .filter(request -> !Collections.disjoint(hashes, table.hashesOf(sql, request.id())))
                .toList()));
    }

    /** Those whose reference or identifiers hold the words, or whose erased subject had them as an identifier. */
    public List<Standing> matching(String words) {
        Set<Standing> found = new HashSet<>();
        for (Subject.Term term : Subject.Term.values()) {
            try {
                found.addAll(of(Subject.NOBODY.with(term, words)));
            } catch (VaultException notOfThatKind) {
                // Words that are no e-mail address may still be a name.
            }
        }
        String folded = SubjectMatcher.fold(words);
        return list().stream()
                .filter(one -> found.contains(one)
                        || SubjectMatcher.fold(one.request.intake().reference()
                                        + one.request.intake().subject().all())
                                .contains(folded))
                .toList();
    }

    public Request add(Request.Intake intake) {
        Caller.Officer officer = caller.officer();
        require(!intake.subject().all().isEmpty(), "Give a name, an e-mail address, a phone number or a user id.");
        require(!intake.received().isAfter(today()), "The date received is in the future.");
        require(
                intake.reference().length() + intake.ground().length() <= MAX_TEXT,
                "The reference or the ground is too long.");

        return db.write(officer, sql -> {
            Tenants.require(sql, identifiers, intake.subject());
            if (!table.where(
                            sql,
                            "lower(body ->> '$.intake.reference') = lower(?)",
                            intake.reference().strip())
                    .isEmpty()) {
                throw new VaultException(
                        VaultException.Reason.CONFLICT, "A request with that reference is in the register.");
            }
            return table.add(sql, intake);
        });
    }

    /** Records how identity was checked, today and by this officer. */
    public Request checkIdentity(String request, String method, boolean restartsClock) {
        Request.IdentityCheck check = new Request.IdentityCheck(
                AuditChain.requireReason(method), caller.actor().name(), today(), restartsClock);
        return change(request, restartsClock ? "request.restart_clock" : "request.identity", old -> {
            require(
                    !restartsClock || old.intake().law() == Law.GDPR,
                    "The CCPA's 45 days run whatever verification takes.");
            return new Request(old.id(), old.intake(), check, old.extension(), old.approval(), null);
        });
    }

    /** Extends the deadline, which the law allows once, and only within the first period. */
    public Request extend(String request, String reason) {
        String note = AuditChain.requireReason(reason);
        boolean overdue = get(request).overdue();
        return change(request, "request.extend", old -> {
            require(old.extension() == null, "This request has been extended already.");
            require(!overdue, "The first period is over, so the deadline can no longer be extended.");
            return new Request(old.id(), old.intake(), old.identity(), note, old.approval(), null);
        });
    }

    public Request refuse(String request, String reason) {
        return change(
                request,
                "request.refuse",
                old -> old.closed(new Request.Closing(today(), true, AuditChain.requireReason(reason))));
    }

    /** Closes a request that has been answered. An erasure request is closed by its erasure, unless it is a
     * duplicate whose person has been erased under another, or all that remains has to be kept. */
    public Request complete(String request, String outcome) {
        return change(request, "request.complete", old -> {
            require(
                    old.intake().right() != Right.ERASURE
                            || old.intake().subject().all().isEmpty(),
                    "An erasure request is closed by erasing, or by refusing it.");
            Optional<Certificate> certificate = db.read(sql -> Certificates.find(sql, old.id()));
            require(
                    certificate.map(Certificate::leavesOnlyWhatMustStay).orElse(true),
                    "This person is only partly erased. Decide the remaining matches and clean the sources, and the request closes by itself.");
            String note =
                    certificate.map(one -> one.outcome().words() + ": ").orElse("") + AuditChain.requireReason(outcome);
            return old.closed(new Request.Closing(today(), false, note));
        });
    }

    private Request change(String request, String action, UnaryOperator<Request> change) {
        Caller.Officer officer = caller.officer();
        return db.write(officer, sql -> {
            Request changed = table.save(sql, change.apply(table.requireOpen(sql, request)));
            audit.append(sql, action, changed.id(), Map.of());
            return changed;
        });
    }

    private List<Standing> standings(List<Request> requests) {
        Set<LocalDate> holidays = db.read(PrivacySettings::read).holidays();
        LocalDate today = today();
        Map<String, Certificate.Outcome> outcomes = db.read(Certificates::latest).stream()
                .collect(Collectors.toMap(Certificate::request, Certificate::outcome));
        return requests.stream()
                .map(request -> standing(request, today, holidays, outcomes.get(request.id())))
                .sorted(Comparator.comparing((Standing one) -> !one.request.open())
                        .thenComparing(one -> one.deadline.due()))
                .toList();
    }

    private static Standing standing(
            Request request, LocalDate today, Set<LocalDate> holidays, Certificate.@Nullable Outcome outcome) {
        Law.Deadline deadline = request.deadline(holidays);
        Request.Closing closing = request.closing();
        long daysLeft = ChronoUnit.DAYS.between(closing == null ? today : closing.on(), deadline.due());
        return new Standing(
                request,
                deadline,
                daysLeft,
                request.intake()
                        .law()
                        .acknowledgeBy(request.intake().received(), holidays)
                        .orElse(null),
                outcome);
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw VaultException.badInput(otherwise);
        }
    }
}
