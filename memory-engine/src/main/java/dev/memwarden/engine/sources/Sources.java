package dev.memwarden.engine.sources;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** Imports of other systems' memory. */
@Api
public final class Sources {
    @Internal
    public Sources(Engine engine) {}
}
