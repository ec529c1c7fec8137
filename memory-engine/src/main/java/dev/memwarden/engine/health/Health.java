package dev.memwarden.engine.health;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** The pipeline, its figures and its alerts. */
@Api
public final class Health {
    @Internal
    public Health(Engine engine) {}
}
