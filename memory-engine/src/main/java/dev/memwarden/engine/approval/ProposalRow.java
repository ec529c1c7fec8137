package dev.memwarden.engine.approval;

import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.text.Texts;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A proposal as it is stored. Its officers are key slots. */
record ProposalRow(
        String id,
        Act act,
        String digest,
        String detail,
        String proposer,
        Instant at,
        @Nullable String approver) {
    private static final Duration LIFETIME = Duration.ofDays(30);

    static List<ProposalRow> unexpired(Sql sql, Instant now) {
        return sql.list(
                "SELECT id, act, digest, detail, proposer, proposed_at, approver FROM proposal WHERE proposed_at > ? ORDER BY proposed_at, id",
                row -> new ProposalRow(
                        row.getString(1),
                        Texts.constant(Act.class, row.getString(2)),
                        row.getString(3),
                        row.getString(4),
                        row.getString(5),
                        Instant.ofEpochMilli(row.getLong(6)),
                        row.getString(7)),
                now.minus(LIFETIME));
    }

    /** A rejected proposal is left only in the audit log, whose detail starts with its act. */
    static List<Rejection> rejections(Sql sql, Instant now, Map<String, String> officers) {
        return sql.list(
                "SELECT detail, actor, at, text FROM audit_note CROSS JOIN audit ON number = entry WHERE action = 'approval.reject' AND at > ? ORDER BY number DESC",
                row -> new Rejection(
                        Texts.constant(Act.class, row.getString(1).split("[= ]")[1]),
                        officers.getOrDefault(row.getString(2), row.getString(2)),
                        Instant.ofEpochMilli(row.getLong(3)),
                        row.getString(4)),
                now.minus(LIFETIME));
    }

    @Nullable
    Instant aloneFrom() {
        return act == Act.END_RULE ? at.plus(Approvals.WAITING_PERIOD) : null;
    }
}
