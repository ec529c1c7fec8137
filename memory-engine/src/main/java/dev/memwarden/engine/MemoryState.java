package dev.memwarden.engine;

import com.fasterxml.jackson.annotation.JsonProperty;

/**
 * What can change about a memory. The parts are stored apart, so that each can be undone alone.
 *
 * @param lifecycle active, superseded, archived or deleted
 * @param quarantined whether this memory itself was quarantined
 * @param restricted whether this memory itself was restricted
 * @param held whether a legal hold covers it
 * @param pinned whether it is kept from being archived
 * @param inherited what it takes over from its sources: quarantined, restricted or deleted; active for nothing
 */
public record MemoryState(
        @JsonProperty("lifecycle") Status lifecycle,
        @JsonProperty("quarantined") boolean quarantined,
        @JsonProperty("restricted") boolean restricted,
        @JsonProperty("held") boolean held,
        @JsonProperty("pinned") boolean pinned,
        @JsonProperty("inherited") Status inherited) {
    public static final MemoryState ACTIVE = new MemoryState(Status.ACTIVE, false, false, false, false, Status.ACTIVE);

    public MemoryState {
        if (lifecycle == Status.QUARANTINED || lifecycle == Status.RESTRICTED) {
            throw new IllegalArgumentException(lifecycle + " is not a stage of the lifecycle");
        }
    }

    public Status status() {
        if (quarantined || inherited == Status.QUARANTINED) {
            return Status.QUARANTINED;
        }
        if (restricted || inherited == Status.RESTRICTED) {
            return Status.RESTRICTED;
        }
        return inherited == Status.DELETED ? Status.DELETED : lifecycle;
    }

    /** Whether no agent may see it by any path, not even as history. */
    public boolean withheld() {
        Status status = status();
        return status == Status.QUARANTINED || status == Status.RESTRICTED || status == Status.DELETED;
    }

    public MemoryState withLifecycle(Status value) {
        return new MemoryState(value, quarantined, restricted, held, pinned, inherited);
    }

    public MemoryState withQuarantined(boolean value) {
        return new MemoryState(lifecycle, value, restricted, held, pinned, inherited);
    }

    public MemoryState withRestricted(boolean value) {
        return new MemoryState(lifecycle, quarantined, value, held, pinned, inherited);
    }

    public MemoryState withHeld(boolean value) {
        return new MemoryState(lifecycle, quarantined, restricted, value, pinned, inherited);
    }

    public MemoryState withPinned(boolean value) {
        return new MemoryState(lifecycle, quarantined, restricted, held, value, inherited);
    }

    public MemoryState withInherited(Status value) {
        return new MemoryState(lifecycle, quarantined, restricted, held, pinned, value);
    }
}
