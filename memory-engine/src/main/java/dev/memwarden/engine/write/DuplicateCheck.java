package dev.memwarden.engine.write;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.store.MemoryRow;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Suppression and idempotency. A write is asked twice: early, to save the embedding, and again under the lock. */
public final class DuplicateCheck {
    /**
     * The answer.
     *
     * @param refusal what the writer is told, if nothing is to be stored
     * @param previous the version that the draft follows, if it follows one
     */
    record Decision(@Nullable WriteResult refusal, @Nullable MemoryRow previous) {
        static Decision refuse(WriteResult result) {
            return new Decision(result, null);
        }
    }

    private static final String BEING_ERASED = "This record is being erased.";

    private final MemoryRows rows;
    private final Supplier<List<WriteCheck>> checks;

    public DuplicateCheck(MemoryRows rows, Supplier<List<WriteCheck>> checks) {
        this.rows = rows;
        this.checks = checks;
    }

    /** {@code given} is the draft as its writer gave it, and {@code draft} what the masking policy left of it. */
    Decision decide(Sql sql, Draft given, Draft draft, RecordKeys keys) {
        for (WriteCheck check : checks.get()) {
            Optional<String> suppression = check.suppression(sql, given, keys);
            if (suppression.isPresent()) {
                return Decision.refuse(new WriteResult.Suppressed(suppression.get()));
            }
        }
        String replaces = draft.replaces();
        if (replaces != null) {
            return replacement(sql, draft, replaces);
        }
        Optional<MemoryRow> same = rows.byFingerprint(sql, draft, keys.fingerprint());
        if (same.isPresent()) {
            return duplicate(same.get());
        }
        MemoryRow previous = keys.identity() == null
                ? null
                : rows.first(sql, "identity = ? ORDER BY row DESC", keys.identity())
                        .orElse(null);
        if (previous != null && (previous.erasing() || previous.memory().text().equals(draft.text()))) {
            return duplicate(previous);
        }
        return new Decision(null, previous);
    }

    private Decision replacement(Sql sql, Draft draft, String id) {
        MemoryRow previous = rows.require(sql, id);
        Memory memory = previous.memory();
        if (!memory.scope().sameUser(draft.scope())) {
            throw MemoryRows.notFound();
        }
        if (memory.state().lifecycle() == Status.SUPERSEDED && rows.hasLiveSuccessor(sql, memory)) {
            throw new VaultException(Reason.CONFLICT, "This memory has changed since it was read. Read it again.");
        }
        boolean unchanged = memory.text().equals(draft.text())
                && memory.metadata().equals(draft.metadata())
                && memory.state().lifecycle() == draft.lifecycle()
                && memory.audience() == draft.audience()
                && draft.links().isEmpty();
        return unchanged ? duplicate(previous) : new Decision(null, previous);
    }

    private static Decision duplicate(MemoryRow row) {
        return Decision.refuse(
                row.erasing() ? new WriteResult.Suppressed(BEING_ERASED) : new WriteResult.Duplicate(row.memory()));
    }
}
