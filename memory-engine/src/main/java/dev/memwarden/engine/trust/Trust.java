package dev.memwarden.engine.trust;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Finding;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;
import java.util.List;

/** Scans, findings, quarantine and trust scores. */
@Api
public final class Trust {
    @Internal
    public Trust(Engine engine) {}

    public List<Finding> findings(String memoryId) {
        return List.of();
    }
}
