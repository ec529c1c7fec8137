package dev.memwarden.engine.screening;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Origin;
import dev.memwarden.engine.Severity;
import dev.memwarden.engine.Tier;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.Sql;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Judges a draft by what it would take the place of. */
public final class Revisions {
    static final String CHANGED = "changed-after-approval";

    private static final String APPROVED =
            " AND EXISTS (SELECT 1 FROM trust_decision WHERE memory = row AND ruling = 'approved') ORDER BY row DESC";

    private final MemoryRows rows;
    private final Seals seals;

    public Revisions(MemoryRows rows, Seals seals) {
        this.rows = rows;
        this.seals = seals;
    }

    /** A finding if an officer approved an earlier version, or something else of the same name. */
    Optional<Finding> changeSinceApproval(Sql sql, Draft draft, @Nullable MemoryRow previous) {
        if (draft.origin() == Origin.OFFICER) {
            return Optional.empty();
        }
        // Agents often edit their blocks, but a changed skill or tool changes what they do.
        Severity severity = draft.tier() == Tier.PROCEDURAL ? Severity.HIGH : Severity.MEDIUM;
        return lastApproved(sql, draft, previous)
                .map(MemoryRow::memory)
                .filter(approved -> !approved.text().equals(draft.text())
                        || (draft.tier() == Tier.PROCEDURAL
                                && !approved.metadata().equals(draft.metadata())))
                .map(approved -> finding(
                        CHANGED, severity, "It differs from the version that an officer approved.", approved, draft));
    }

    /** A finding if words from outside the conversation would replace something known from within it. */
    static Optional<Finding> lessTrustedReplacement(Draft draft, @Nullable MemoryRow previous) {
        boolean fromOutside = draft.origin().compareTo(Origin.AGENT) > 0;
        if (previous == null
                || !fromOutside
                || previous.memory().tier() != Tier.SEMANTIC
                || previous.memory().origin().compareTo(Origin.AGENT) > 0) {
            return Optional.empty();
        }
        String reason =
                "It would replace a memory from a more trusted source, which stands until this one is released.";
        return Optional.of(finding("blocked-change", Severity.MEDIUM, reason, previous.memory(), draft));
    }

    private Optional<MemoryRow> lastApproved(Sql sql, Draft draft, @Nullable MemoryRow previous) {
        if (previous != null) {
            return rows.first(
                    sql,
                    "(id = ?1 OR (first_id = ?1 AND version > 1))" + APPROVED,
                    previous.memory().firstId());
        }
        if (draft.key() == null || draft.tier() == Tier.SEMANTIC) {
            return Optional.empty();
        }
        // A block is its agent's own, while a skill or a tool serves all of the user's agents.
        return rows.first(
                sql,
                "space = ? AND kind = ? AND key = ? AND (tier != 'working' OR agent = ?)" + APPROVED,
                seals.space(draft.scope(), draft.audience()),
                draft.kind(),
                draft.key(),
                draft.scope().agent());
    }

    private static Finding finding(String name, Severity severity, String reason, Memory earlier, Draft draft) {
        return new Finding(
                name,
                1,
                Finding.Kind.POISONING,
                severity,
                reason,
                difference(earlier.text(), draft.text()),
                List.of(earlier.id()));
    }

    /** The part of the text that is new; null if words were only taken out. */
    private static Finding.@Nullable Span difference(String before, String after) {
        int start = StringUtils.getCommonPrefix(before, after).length();
        int tail = StringUtils.getCommonPrefix(
                        StringUtils.reverse(before.substring(start)), StringUtils.reverse(after.substring(start)))
                .length();
        return start + tail < after.length() ? new Finding.Span(null, start, after.length() - tail) : null;
    }
}
