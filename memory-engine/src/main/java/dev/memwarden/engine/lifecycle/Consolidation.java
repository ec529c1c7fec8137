package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.wiring.Engine;

/** Background consolidation. */
public final class Consolidation implements MemoryListener {
    private Consolidation() {}

    public static Consolidation of(Engine engine) {
        return engine.part(Consolidation.class, unused -> new Consolidation());
    }
}
