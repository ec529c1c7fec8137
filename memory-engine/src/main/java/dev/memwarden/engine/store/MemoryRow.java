package dev.memwarden.engine.store;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.MemoryState;
import dev.memwarden.engine.text.Texts;
import org.jspecify.annotations.Nullable;

/**
 * A memory with what only the engine needs of its row.
 *
 * @param identity a keyed hash of its source, scope and id, shared by its versions; null if it came with no id
 * @param fingerprint a keyed hash of the record itself, which a moved or renamed file leaves the same
 * @param erasing whether an unfinished erasure hides it from everyone
 * @param status the stored, indexed status: {@link Memory#status} as a word, or {@link #ERASING}
 * @param ownTrust its trust before its sources' trust caps it
 * @param parents how many derived and supports links it has, so that a removed link shows
 */
public record MemoryRow(
        long row,
        long space,
        Memory memory,
        byte @Nullable [] identity,
        byte[] fingerprint,
        boolean erasing,
        String status,
        double ownTrust,
        int parents,
        byte[] seal,
        byte[] stateSeal) {

    public static final String ERASING = "erasing";

    private static final byte[] UNSEALED = {};

    /** A row that is yet to be inserted. */
    public static MemoryRow unstored(long space, Memory memory, byte @Nullable [] identity, byte[] fingerprint) {
        String status = Texts.word(memory.status());
        return new MemoryRow(
                0, space, memory, identity, fingerprint, false, status, memory.trust(), 0, UNSEALED, UNSEALED);
    }

    public String id() {
        return memory.id();
    }

    public MemoryState state() {
        return memory.state();
    }

    /** Whether no agent may see it by any path. */
    public boolean withheld() {
        return erasing || memory.state().withheld();
    }

    MemoryRow withStanding(MemoryState state, boolean erasing, double ownTrust, double trust, int parents) {
        Memory changed = new Memory(
                memory.id(),
                memory.firstId(),
                memory.version(),
                memory.tier(),
                memory.kind(),
                memory.key(),
                memory.text(),
                memory.metadata(),
                memory.scope(),
                memory.audience(),
                memory.role(),
                memory.speaker(),
                memory.origin(),
                memory.source(),
                memory.sourceId(),
                memory.createdAt(),
                memory.storedAt(),
                memory.importance(),
                state,
                trust);
        String word = erasing ? ERASING : Texts.word(state.status());
        return new MemoryRow(
                row, space, changed, identity, fingerprint, erasing, word, ownTrust, parents, seal, stateSeal);
    }

    MemoryRow with(long row, byte[] seal, byte[] stateSeal) {
        return new MemoryRow(
                row, space, memory, identity, fingerprint, erasing, status, ownTrust, parents, seal, stateSeal);
    }
}
