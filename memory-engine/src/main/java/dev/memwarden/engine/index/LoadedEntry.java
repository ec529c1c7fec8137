package dev.memwarden.engine.index;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Status;
import dev.memwarden.engine.Tier;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One memory in a loaded index: all that ranking needs, and none of its text. Flat, since there may be a million. */
public final class LoadedEntry {
    private static final int TRAITS_BYTES = 31;
    private static final int ASKS = 1;

    private static final int DERIVED = 4;
    private static final int SPOKEN = 8;
    // A tier is stored as its place in this list, so a new one goes last.
    private static final List<Tier> TIERS = List.of(Tier.WORKING, Tier.EPISODIC, Tier.SEMANTIC, Tier.PROCEDURAL);

    public final long row;
    public final Tier tier;
    public final byte importance;
    public final int kind;
    public final long time;
    public final int thread;
    public final int speaker;
    public final short words;
    public final int fromDay;
    public final short days;
    private final byte flags;

    /** Null once the memory is removed, or while it is being erased. */
    @Nullable
    public Status status;

    public float trust;

    /** False while it has no vector from the model in use, so that only keywords can find it. */
    public boolean embedded;

    int slot;

    /** The slot of the first turn of its conversation; its own if it stands alone. */
    public int conversation;

    @Nullable
    public LoadedEntry previous;

    @Nullable
    public LoadedEntry next;

    byte @Nullable [] vectors;

    LoadedEntry(long row, byte[] traits) {
        ByteBuffer in = ByteBuffer.wrap(Arrays.copyOf(traits, TRAITS_BYTES));
        this.row = row;
        tier = TIERS.get(Math.floorMod(in.get(), TIERS.size()));
        importance = in.get();
        flags = in.get();
        kind = in.getInt();
        time = in.getLong();
        thread = in.getInt();
        speaker = in.getInt();
        words = in.getShort();
        fromDay = in.getInt();
        days = in.getShort();
    }

    static byte[] traits(Memory memory, TextTraits wording) {
        boolean spoken = memory.kind().equals(Kinds.TURN) || memory.kind().equals(Kinds.TOOL_CALL);
        int flags = (wording.asks() ? ASKS : 0)
                | (memory.source() == null && !spoken ? DERIVED : 0)
                | (spoken ? SPOKEN : 0);
        return ByteBuffer.allocate(TRAITS_BYTES)
                .put((byte) TIERS.indexOf(memory.tier()))
                .put((byte) memory.importance())
                .put((byte) flags)
                .putInt(memory.kind().hashCode())
                .putLong(memory.time().toEpochMilli())
                .putInt(threadOf(memory.scope()))
                .putInt(speakerOf(memory.speaker()))
                .putShort(wording.words())
                .putInt(wording.fromDay())
                .putShort(wording.days())
                .array();
    }

    /** A hash, like those of the kind and the speaker. They only steer ranking: access is checked on the real row. */
    public static int threadOf(Scope scope) {
        return (scope.agent() + '\0' + scope.session()).hashCode();
    }

    /** The hash of the first name; 0 for none. */
    private static int speakerOf(@Nullable String name) {
        return Terms.of(name == null ? "" : name).stream()
                .filter(term -> term.shape() == Terms.Shape.WORD && !WordClasses.FUNCTION.contains(term.word()))
                .findFirst()
                .map(term -> term.word().hashCode())
                .orElse(0);
    }

    public boolean asks() {
        return (flags & ASKS) != 0;
    }

    /** Whether the engine made it from other memories. */
    public boolean derived() {
        return (flags & DERIVED) != 0;
    }

    /** Whether it is part of a conversation, and so has neighbours. */
    boolean spoken() {
        return (flags & SPOKEN) != 0;
    }
}
