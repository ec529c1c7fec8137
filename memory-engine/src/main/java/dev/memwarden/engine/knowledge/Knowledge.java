package dev.memwarden.engine.knowledge;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** Facts, profiles and the entity graph. */
@Api
public final class Knowledge {
    @Internal
    public Knowledge(Engine engine) {}
}
