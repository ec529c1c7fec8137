package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.requests.CaseChoice;
import dev.memwarden.engine.privacy.requests.Request;
import dev.memwarden.engine.privacy.requests.RequestTable;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;

/** The second-officer rule for erasures, which are proposed and approved under their request. */
public final class ErasureApprovals {
    private final Approvals approvals;
    private final Database db;
    private final AuditChain audit;
    private final RequestTable requests;
    private final CaseChoice cases;
    private final Planner planner;

    public ErasureApprovals(
            Approvals approvals,
            Database db,
            AuditChain audit,
            RequestTable requests,
            CaseChoice cases,
            Planner planner) {
        this.approvals = approvals;
        this.db = db;
        this.audit = audit;
        this.requests = requests;
        this.cases = cases;
        this.planner = planner;
    }

    Request propose(Order order) {
        Caller.Officer officer = approvals.requireOwnPassphrase();
        return db.write(officer, sql -> {
            Request request = cases.requestFor(sql, order.preview(), order.request(), order.ground());
            String digest = planner.plan(sql, order).digest();
            audit.append(sql, "erasure.propose", request.id(), Map.of("digest", digest));
            return save(
                    sql,
                    request,
                    new Request.Approval(
                            digest, order.decisions(), officer.actor().id(), null));
        });
    }

    /** The order that was proposed for an open request, with a new search. */
    Order proposed(String request, Function<Subject, SearchResult> search) {
        Request found = db.read(sql -> requests.requireOpen(sql, request));
        return new Order(
                search.apply(found.intake().subject()), approvalOf(found).decisions(), found.id(), "");
    }

    Request approve(Order order) {
        Caller.Officer officer = approvals.requireOwnPassphrase();
        return db.write(officer, sql -> {
            Request request = requests.requireOpen(sql, Objects.requireNonNullElse(order.request(), ""));
            Request.Approval proposal = approvalOf(request);
            if (proposal.proposer().equals(officer.actor().id())) {
                throw new VaultException(
                        VaultException.Reason.NOT_ALLOWED,
                        "Another officer must approve it, with their own passphrase.");
            }
            requireUnchanged(proposal, planner.plan(sql, order).digest());
            audit.append(sql, "erasure.approve", request.id(), Map.of("digest", proposal.digest()));
            return save(
                    sql,
                    request,
                    new Request.Approval(
                            proposal.digest(),
                            proposal.decisions(),
                            proposal.proposer(),
                            officer.actor().name()));
        });
    }

    /** The name of the second officer; empty while the rule is off. */
    String requireApproved(Sql sql, Request request, String digest) {
        if (!Approvals.ruleIsOn(sql)) {
            return "";
        }
        Request.Approval approval = request.approval();
        String approver = approval == null ? null : approval.approver();
        if (approval == null || approver == null || !approvals.areTwoOfficers(approval.proposer(), approver)) {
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

    private Request save(Sql sql, Request old, Request.Approval approval) {
        return requests.save(sql, old.proposing(approval));
    }
}
