package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.ledger.LedgerEntry;
import dev.memwarden.engine.ledger.SuppressionList;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.sources.Remainders;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.write.WritePath;
import java.util.HexFormat;
import java.util.Optional;

/** Stores what stays of redacted memories, through the write path. */
public final class Rewrites {
    private final Database db;
    private final StateChanges states;
    private final WritePath writes;
    private final SuppressionList suppression;
    private final Consolidation consolidation;
    private final KeyedHash hash;

    public Rewrites(
            Database db,
            StateChanges states,
            WritePath writes,
            SuppressionList suppression,
            Consolidation consolidation,
            KeyedHash hash) {
        this.db = db;
        this.states = states;
        this.writes = writes;
        this.suppression = suppression;
        this.consolidation = consolidation;
        this.hash = hash;
    }

    /** Refuses a rewrite that the write gate would not let in. */
    void requireStorable(Sql sql, Rewrite rewrite) {
        suppression.refusal(sql, rewrite.draft(), rewrite.fingerprint(hash)).ifPresent(why -> {
            throw new VaultException(
                    VaultException.Reason.CONFLICT,
                    "Nothing was erased, since what would stay of memory "
                            + rewrite.memory().id() + " cannot be stored. " + why
                            + " Erase all of it, keep it, or give another text.");
        });
    }

    /** Stores it, unless an earlier attempt did. It is withheld if the original was. */
    void store(Rewrite rewrite) {
        Memory memory = rewrite.memory();
        MemoryState before = memory.state();
        WriteResult result = writes.write(memory.source(), rewrite.draft(), (sql, given, row) -> {
            states.change(
                    sql,
                    row.row(),
                    state -> state.withQuarantined(state.quarantined() || before.quarantined())
                            .withPinned(before.pinned()));
            new Causes(states).inherit(sql, memory, row);
            Remainders.handOver(sql, rewrite.holdings(), row.row());
            if (rewrite.hadFacts()) {
                consolidation.readAgain(sql, row);
            }
        });
        Optional<String> refusal = result.refusal();
        if (rewrite.promised() && refusal.isPresent() && !wasErasedLater(rewrite)) {
            throw new VaultException(VaultException.Reason.CONFLICT, refusal.get());
        }
    }

    private boolean wasErasedLater(Rewrite rewrite) {
        return db.read(sql -> sql.exists(
                "SELECT 1 FROM suppressed WHERE term = ? AND hash = ?",
                LedgerEntry.RECORD,
                HexFormat.of().formatHex(rewrite.fingerprint(hash))));
    }
}
