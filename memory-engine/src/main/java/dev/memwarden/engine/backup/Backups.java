package dev.memwarden.engine.backup;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** Encrypted backups. */
@Api
public final class Backups {
    @Internal
    public Backups(Engine engine) {}
}
