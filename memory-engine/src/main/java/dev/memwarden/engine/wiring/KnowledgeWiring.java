package dev.memwarden.engine.wiring;

import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.knowledge.FactLookup;
import dev.memwarden.engine.knowledge.Knowledge;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.lifecycle.Heat;
import dev.memwarden.engine.lifecycle.Lifecycle;
import dev.memwarden.engine.lifecycle.RollingSummary;
import dev.memwarden.engine.screening.Screening;
import dev.memwarden.engine.threats.Trust;

/** Builds facts, consolidation, screening, browsing and threats. */
public final class KnowledgeWiring {
    private final Engine engine;
    private final Parts parts;

    KnowledgeWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public Consolidation consolidation() {
        return parts.get(Consolidation.class, () -> new Consolidation(engine));
    }

    public FactLookup factLookup() {
        return new FactLookup(engine);
    }

    public Heat heat() {
        return new Heat(engine);
    }

    public Lifecycle lifecycle(Caller caller) {
        return parts.get(Lifecycle.class, () -> new Lifecycle(engine));
    }

    public Memories memories(Caller caller) {
        return parts.get(Memories.class, () -> new Memories(engine));
    }

    public RollingSummary rollingSummary() {
        return new RollingSummary(engine);
    }

    public Screening screening() {
        return parts.get(Screening.class, () -> new Screening(engine));
    }

    public Knowledge knowledge(Caller caller) {
        return parts.get(Knowledge.class, () -> new Knowledge(engine));
    }

    public Trust trust(Caller caller) {
        return parts.get(Trust.class, () -> new Trust(engine));
    }
}
