package dev.memwarden.engine.privacy;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** Personal data, requests, erasure and certificates. */
@Api
public final class Privacy {
    @Internal
    public Privacy(Engine engine) {}
}
