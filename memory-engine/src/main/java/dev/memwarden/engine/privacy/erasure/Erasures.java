package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.PrivacySettings;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.proof.Report;
import dev.memwarden.engine.privacy.requests.CaseChoice;
import dev.memwarden.engine.privacy.requests.Law;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.privacy.requests.Right;
import dev.memwarden.engine.privacy.rights.Measures;
import dev.memwarden.engine.privacy.search.Returns;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.wiring.Engine;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Carries out erasures. Once one has begun it cannot be cancelled, and an officer's next unlock finishes it. */
public final class Erasures {
    /** What an order would do, in numbers. {@code erased} includes what was derived and what is redacted. */
    public record Effect(long erased, long redacted, long held, long kept, long undecided) {}

    private final Engine engine;
    private final RequestTable requests;
    private final CaseChoice cases;

    public Erasures(Engine engine) {
        this.engine = engine;
        requests = new RequestTable(engine);
        cases = new CaseChoice(requests, engine.privacy().identifierHashes());
    }

    /** Works out an order without changing anything. */
    public Effect effectOf(Order order) {
        engine.requirePerson();
        return engine.db().read(sql -> {
            Plan plan = new Plan(engine, sql, order);
            long kept = plan.kept().stream().mapToLong(Report.Kept::count).sum();
            return new Effect(plan.doomed().size(), plan.rewrites().size(), plan.held(), kept, plan.undecided());
        });
    }

    public ErasureResult erase(Order order, Progress progress) {
        return eraseAll(List.of(order), progress).get(0);
    }

    /** Several erasures that share one purge. They begin together or not at all. */
    public List<ErasureResult> eraseAll(List<Order> orders, Progress progress) {
        engine.requireOfficer();
        progress.throwIfCancelled();
        List<String> ids = engine.db().write(sql -> beginAll(sql, orders));
        Map<String, ErasureResult> results = new HashMap<>();
        new ErasureRunner(engine, progress).run().forEach(result -> results.put(result.id(), result));
        // Another officer's process may have finished one meanwhile.
        return ids.stream()
                .map(id -> results.computeIfAbsent(id, this::finished))
                .toList();
    }

    /** What has come again since a request was answered, and is held. It needs none of the person's identifiers. */
    public SearchResult cameBack(String request) {
        engine.requirePerson();
        return engine.db().read(sql -> new Returns(engine, sql).of(cases.idOf(sql, request)));
    }

    /** The subject with the further identifiers of their open request for erasure, if that is surely theirs. */
    public Subject withTheirRequest(Subject subject) {
        engine.requirePerson();
        return engine.db().read(sql -> cases.completed(sql, subject));
    }

    /** How many erasures have begun but are not yet verified. */
    public long unfinished() {
        engine.requirePerson();
        return engine.db().read(sql -> sql.number("SELECT count(*) FROM erasure WHERE pending IS NOT NULL"));
    }

    /** Tries again to finish those, such as after the reader that was in the way has gone. */
    public List<ErasureResult> resume(Progress progress) {
        engine.requireOfficer();
        return new ErasureRunner(engine, progress).run();
    }

    /** Puts an order before a second officer, under its request. */
    public Request propose(Order order) {
        engine.privacy().approvals(engine.caller()).requireOwnPassphrase();
        return engine.db().write(sql -> {
            Request request = requestOf(sql, order);
            String digest = new Plan(engine, sql, order).digest();
            engine.audit().append(sql, "erasure.propose", request.id(), Map.of("digest", digest));
            return save(
                    sql,
                    request,
                    new Request.Approval(
                            digest, order.decisions(), engine.actor().id(), null));
        });
    }

    /** The order that was proposed for a request, over the vault as it is now. */
    public Order proposed(String request, Progress progress) {
        engine.requirePerson();
        Request found = engine.db().read(sql -> requests.requireOpen(sql, request));
        SearchResult preview =
                engine.privacy().privacy(engine.caller()).find(found.intake().subject(), progress);
        return new Order(preview, approvalOf(found).decisions(), found.id(), "");
    }

    /** Approves exactly the items that another officer proposed. */
    public Request approve(Order order) {
        engine.privacy().approvals(engine.caller()).requireOwnPassphrase();
        return engine.db().write(sql -> {
            Request request = requests.requireOpen(sql, Objects.requireNonNullElse(order.request(), ""));
            Request.Approval proposal = approvalOf(request);
            if (proposal.proposer().equals(engine.actor().id())) {
                throw new VaultException(
                        VaultException.Reason.NOT_ALLOWED,
                        "Another officer must approve it, with their own passphrase.");
            }
            requireUnchanged(proposal, new Plan(engine, sql, order).digest());
            engine.audit().append(sql, "erasure.approve", request.id(), Map.of("digest", proposal.digest()));
            return save(
                    sql,
                    request,
                    new Request.Approval(
                            proposal.digest(),
                            proposal.decisions(),
                            proposal.proposer(),
                            engine.actor().name()));
        });
    }

    /** All are planned before any begins, since one memory may be about several of the subjects. */
    private List<String> beginAll(Sql sql, List<Order> orders) {
        List<Plan> plans =
                orders.stream().map(order -> new Plan(engine, sql, order)).toList();
        List<String> digests = plans.stream().map(Plan::digest).toList();
        Plan.reconcile(plans);
        List<String> ids = new ArrayList<>();
        for (int at = 0; at < orders.size(); at++) {
            ids.add(begin(sql, orders.get(at), plans.get(at), digests.get(at)));
        }
        plans.stream()
                .flatMap(plan -> plan.rewrites().stream())
                .forEach(rewrite -> rewrite.refusal(engine, sql).ifPresent(why -> {
                    throw new VaultException(
                            VaultException.Reason.CONFLICT,
                            "Nothing was erased, since what would stay of memory "
                                    + rewrite.memory().id() + " cannot be stored. " + why
                                    + " Erase all of it, keep it, or give another text.");
                }));
        return ids;
    }

    /** Hides the memories, starts the suppression and records what is left to do. */
    private String begin(Sql sql, Order order, Plan plan, String digest) {
        Request request = requestOf(sql, order);
        String approver = PrivacySettings.of(engine).secondOfficer() ? requireApproved(request, digest) : "";
        Subject subject = plan.subject();
        Set<String> keptTexts =
                plan.rewrites().stream().map(rewrite -> rewrite.memory().text()).collect(Collectors.toSet());
        LedgerEntry entry = ErasureStart.entry(
                        engine, request.id(), subject, plan.doomed(), plan.left(), keptTexts, plan.namesakes())
                .keeping(plan.remnants())
                .restricting(
                        plan.keptOnLegalGround().stream().map(MemoryRow::id).toList());
        Report report = new Reporting(engine, sql, plan)
                .report(request, approver, entry, order.preview().searched());
        engine.imports().sourceDuties().owe(sql, plan.owedAtSource(), SourceDuties.Cause.ERASURE, entry.id());
        Pending pending =
                new Pending(entry, subject, order.preview().position(), plan.spellings(), plan.rewrites(), true);
        ErasureStart.hide(engine, sql, pending, Json.mapper().writeValueAsString(report));
        String grounds = plan.kept().stream()
                .filter(Report.Kept::legalGround)
                .map(Report.Kept::reason)
                .distinct()
                .collect(Collectors.joining("; "));
        Measures.of(engine).restrictKept(sql, entry.id(), entry.restricted(), "Kept at an erasure: " + grounds);
        engine.audit()
                .append(
                        sql,
                        "erasure.begin",
                        entry.id(),
                        Map.of(
                                "request",
                                request.id(),
                                "memories",
                                plan.doomed().size()));
        return entry.id();
    }

    /** The order's request or the person's open one, brought up to date with the order; otherwise a new one. */
    private Request requestOf(Sql sql, Order order) {
        Subject subject = order.preview().subject();
        String reference = Optional.ofNullable(order.request())
                .or(() -> cases.openErasureOf(sql, subject)
                        .or(() -> hasComeBack(order) ? cases.erasedUnder(sql, subject) : Optional.empty())
                        .map(Request::id))
                .orElse(null);
        if (reference == null) {
            return requests.add(
                    sql, new Request.Intake("", Right.ERASURE, Law.GDPR, requests.today(), subject, order.ground()));
        }
        Request old = cases.answeredBy(sql, reference, subject);
        Request.Intake was = old.intake();
        if (was.right() != Right.ERASURE && was.right() != Right.OBJECTION) {
            throw VaultException.badInput("That is not a request for erasure.");
        }
        String ground = order.ground().isBlank() ? was.ground() : order.ground();
        Request.Intake intake =
                new Request.Intake(was.reference(), was.right(), was.law(), was.received(), subject, ground);
        return requests.save(sql, new Request(old.id(), intake, old.identity(), old.extension(), old.approval(), null));
    }

    private static boolean hasComeBack(Order order) {
        return order.preview().certain().stream()
                .anyMatch(match -> match.memory().state().quarantined());
    }

    private Request save(Sql sql, Request old, Request.Approval approval) {
        return requests.save(sql, new Request(old.id(), old.intake(), old.identity(), old.extension(), approval, null));
    }

    private ErasureResult finished(String id) {
        Certificate certificate = engine.privacy().certificates().get(id);
        return new ErasureResult(id, certificate.erased(), List.of(), certificate);
    }

    private String requireApproved(Request request, String digest) {
        Request.Approval approval = request.approval();
        String approver = approval == null ? null : approval.approver();
        if (approval == null
                || approver == null
                || !engine.privacy().approvals(engine.caller()).areTwoOfficers(approval.proposer(), approver)) {
            throw new VaultException(
                    VaultException.Reason.NOT_ALLOWED, "A second officer must approve this erasure. Propose it first.");
        }
        requireUnchanged(approval, digest);
        return approver;
    }

    private static void requireUnchanged(Request.Approval approval, String digest) {
        if (!approval.digest().equals(digest)) {
            throw new VaultException(
                    VaultException.Reason.CONFLICT,
                    "The items have changed since the erasure was proposed. Propose it again.");
        }
    }

    private static Request.Approval approvalOf(Request request) {
        Request.Approval approval = request.approval();
        if (approval == null) {
            throw VaultException.badInput("No erasure has been proposed for this request.");
        }
        return approval;
    }
}
