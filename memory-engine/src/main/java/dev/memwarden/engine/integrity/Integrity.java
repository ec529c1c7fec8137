package dev.memwarden.engine.integrity;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** Verification and repair. */
@Api
public final class Integrity {
    @Internal
    public Integrity(Engine engine) {}
}
