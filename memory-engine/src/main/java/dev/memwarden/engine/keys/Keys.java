package dev.memwarden.engine.keys;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** Key slots and rotation. */
@Api
public final class Keys {
    @Internal
    public Keys(Engine engine) {}
}
