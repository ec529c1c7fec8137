package dev.memwarden.engine.write;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.index.IndexEntry;

/** A draft after the steps that need no lock. */
sealed interface Prepared {
    /** The draft as its writer gave it. */
    Draft given();

    /** How long those steps took. */
    long nanos();

    /** Nothing is to be stored. */
    record Settled(Draft given, long nanos, WriteResult result) implements Prepared {}

    /** Embedded and screened. {@code draft} is what the masking policy left of it. */
    record Ready(Draft given, long nanos, Draft draft, RecordKeys keys, IndexEntry entry, Verdict verdict)
            implements Prepared {}
}
