package dev.memwarden.engine;

/** A memory's standing in one word, computed from its {@link MemoryState}. */
public enum Status {
    ACTIVE,
    /** Replaced by a later version or a newer fact. */
    SUPERSEDED,
    /** Cold: left out of ordinary recall, and paged back in on demand. */
    ARCHIVED,
    /** Deleted by its writer or at its source. Kept as history and never served. */
    DELETED,
    /** Held back from every agent as possibly poisoned. */
    QUARANTINED,
    /** Kept, but served to no one. */
    RESTRICTED
}
