package dev.memwarden.engine.recall;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** What an agent would be served, and what agents were served. */
@Api
public final class Recall {
    @Internal
    public Recall(Engine engine) {}
}
