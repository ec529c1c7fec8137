package dev.memwarden.engine.privacy.requests;

import dev.memwarden.engine.approval.Act;
import dev.memwarden.engine.approval.CaseProposals;
import dev.memwarden.engine.approval.Proposal;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.store.Sql;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** Shows the erasures that wait under their requests among a second officer's other proposals. */
public final class ProposedErasures implements CaseProposals {
    private static final String PROPOSED = "body ->> '$.approval' IS NOT NULL";

    private final RequestTable table;
    private final AuditChain audit;

    public ProposedErasures(RequestTable table, AuditChain audit) {
        this.table = table;
        this.audit = audit;
    }

    @Override
    public List<Proposal> list(Sql sql, Map<String, String> officers) {
        return table.where(sql, PROPOSED).stream()
                .map(request -> {
                    Request.Approval approval = Objects.requireNonNull(request.approval());
                    return new Proposal(
                            request.id(),
                            Act.ERASURE,
                            "Request " + request.intake().reference(),
                            officers.getOrDefault(approval.proposer(), approval.proposer()),
                            Instant.ofEpochMilli(sql.number(
                                    "SELECT max(at) FROM audit WHERE action = 'erasure.propose' AND subject = ?",
                                    request.id())),
                            approval.approver(),
                            null);
                })
                .toList();
    }

    @Override
    public boolean has(Sql sql, String id) {
        return find(sql, id).isPresent();
    }

    /** The decisions stay as the saved review, so that the first officer mends them and need not start again. */
    @Override
    public void reject(Sql sql, String id, String officer, String comment) {
        Request request = find(sql, id).orElseThrow();
        Request rejected = request.proposing(null)
                .with(request.file()
                        .withReview(Objects.requireNonNull(request.approval()).decisions()));
        table.save(
                sql,
                table.noting(
                        sql,
                        rejected,
                        officer,
                        "The proposed erasure was rejected" + (comment.isEmpty() ? "." : ": " + comment)));
        audit.append(sql, "erasure.reject", request.id(), Map.of());
    }

    private Optional<Request> find(Sql sql, String id) {
        return table.find(sql, id).filter(request -> request.approval() != null);
    }
}
