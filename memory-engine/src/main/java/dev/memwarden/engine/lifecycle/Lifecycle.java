package dev.memwarden.engine.lifecycle;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** Consolidation, heat and archiving. */
@Api
public final class Lifecycle {
    @Internal
    public Lifecycle(Engine engine) {}
}
