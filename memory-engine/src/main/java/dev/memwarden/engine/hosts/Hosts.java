package dev.memwarden.engine.hosts;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** The agent hosts that are connected. */
@Api
public final class Hosts {
    @Internal
    public Hosts(Engine engine) {}
}
