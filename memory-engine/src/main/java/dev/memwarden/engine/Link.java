package dev.memwarden.engine;

import com.fasterxml.jackson.annotation.JsonProperty;

/** Ties a memory to the exact version that it came from. */
public record Link(
        @JsonProperty("relation") Relation relation,
        @JsonProperty("memoryId") String memoryId) {
    /** How the two are tied. */
    public enum Relation {
        /** Made from it: erasure, quarantine and distrust cascade. */
        DERIVED,
        /** One of its supports: the memory stands while one remains. */
        SUPPORTS,
        /** The writer had been served it: offered for review, and nothing cascades. */
        SERVED_BEFORE
    }

    public static Link derivedFrom(String memoryId) {
        return new Link(Relation.DERIVED, memoryId);
    }

    public static Link supportedBy(String memoryId) {
        return new Link(Relation.SUPPORTS, memoryId);
    }
}
