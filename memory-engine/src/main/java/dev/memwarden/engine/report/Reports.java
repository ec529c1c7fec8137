package dev.memwarden.engine.report;

import dev.memwarden.engine.Api;
import dev.memwarden.engine.Internal;
import dev.memwarden.engine.wiring.Engine;

/** The audit report. */
@Api
public final class Reports {
    @Internal
    public Reports(Engine engine) {}
}
