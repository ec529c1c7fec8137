package dev.memwarden.engine.wiring;

import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.sources.SourceDuties;
import dev.memwarden.engine.sources.SourceSearch;
import dev.memwarden.engine.sources.Sources;

/** Builds imports, and erasure at the source. */
public final class SourceWiring {
    private final Engine engine;
    private final Parts parts;

    SourceWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public SourceDuties sourceDuties() {
        return parts.get(SourceDuties.class, () -> new SourceDuties(engine));
    }

    public SourceSearch sourceSearch() {
        return new SourceSearch(engine);
    }

    public Sources sources(Caller caller) {
        return parts.get(Sources.class, () -> new Sources(engine));
    }
}
