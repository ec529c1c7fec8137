package dev.memwarden.engine.privacy;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.ingest.RecordKeys;
import dev.memwarden.engine.store.Conditions;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import java.util.List;
import java.util.Optional;

/** Privacy's part of the write path. */
public final class WriteGate implements MemoryListener {
    private WriteGate() {}

    public static WriteGate of(Engine engine) {
        return engine.part(WriteGate.class, unused -> new WriteGate());
    }

    /** Off the lock: the draft as the masking policy lets it be stored. */
    public Draft mask(Draft draft) {
        return draft;
    }

    /** Why an erasure keeps the unmasked draft out. Asked off the lock and again under it. */
    public Optional<String> suppression(Sql sql, Draft draft, RecordKeys keys) {
        return Optional.empty();
    }

    /** Off the lock: findings that hold the draft in quarantine for review. */
    public List<Finding> review(Draft draft) {
        return List.of();
    }

    /** Narrows an officer's filter over the memory table to the rows that hold a kind of personal data. */
    public void narrowToPersonalData(Conditions where, String type) {}
}
