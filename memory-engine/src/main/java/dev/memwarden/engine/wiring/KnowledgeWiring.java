package dev.memwarden.engine.wiring;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.browse.FilterSql;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.browse.MemoryEdits;
import dev.memwarden.engine.browse.OfficerWrites;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.knowledge.FactLookup;
import dev.memwarden.engine.knowledge.GraphReview;
import dev.memwarden.engine.knowledge.Knowledge;
import dev.memwarden.engine.knowledge.Timelines;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.lifecycle.Heat;
import dev.memwarden.engine.lifecycle.Lifecycle;
import dev.memwarden.engine.lifecycle.RollingSummary;
import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.screening.FactChecks;
import dev.memwarden.engine.screening.Policies;
import dev.memwarden.engine.screening.Revisions;
import dev.memwarden.engine.screening.Screening;
import dev.memwarden.engine.screening.TrustUpdater;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.threats.Remedies;
import dev.memwarden.engine.threats.Rulings;
import dev.memwarden.engine.threats.Scan;
import dev.memwarden.engine.threats.SpaceScan;
import dev.memwarden.engine.threats.TextScan;
import dev.memwarden.engine.threats.Threats;
import dev.memwarden.engine.threats.Tracing;
import dev.memwarden.engine.threats.Trust;
import dev.memwarden.engine.threats.Undoing;
import java.time.Duration;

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
        return new FactLookup(engine.db(), engine.rows(), engine.seals());
    }

    public Heat heat() {
        return new Heat(engine);
    }

    public Lifecycle lifecycle(Caller caller) {
        return parts.get(Lifecycle.class, () -> new Lifecycle(engine));
    }

    public Memories memories(Caller caller) {
        return new Memories(
                caller,
                engine.db(),
                engine.rows(),
                engine.lineage(),
                engine.sources(),
                filterSql(),
                () -> memoryEdits(caller));
    }

    public RollingSummary rollingSummary() {
        return new RollingSummary(engine);
    }

    public Screening screening() {
        return parts.get(
                Screening.class,
                () -> new Screening(
                        engine.options().detectors(),
                        trustUpdater(),
                        new Revisions(engine.rows(), engine.seals()),
                        source -> engine.operations()
                                .pipeline()
                                .raise(
                                        Fault.Kind.DETECTOR_FAILED,
                                        source,
                                        VaultException.Reason.OFFLINE,
                                        Duration.ZERO)));
    }

    public Knowledge knowledge(Caller caller) {
        return parts.get(Knowledge.class, () -> new Knowledge(engine));
    }

    public Trust trust(Caller caller) {
        Database db = engine.db();
        Rulings rulings = new Rulings(
                engine.rows(),
                engine.states(),
                engine.audit(),
                trustUpdater(),
                engine.imports().sourceDuties());
        Tracing tracing = new Tracing(
                engine.rows(),
                engine.lineage(),
                engine.sources(),
                engine.paths().storedVectors(),
                factLookup());
        Undoing undoing = new Undoing(engine.rows(), engine.audit(), engine.clock(), trustUpdater(), rulings, tracing);
        return new Trust(
                caller,
                db,
                engine.rows(),
                scan(),
                new Policies(db, engine.rows(), engine.audit(), trustUpdater(), consolidation()),
                new Threats(caller, db, engine.rows(), rulings, tracing, graphReview(caller), consolidation()),
                new Remedies(caller, db, engine.sources(), undoing, consolidation()));
    }

    public FilterSql filterSql() {
        return new FilterSql(
                engine.db(),
                engine.paths().indexer(),
                engine.paths().embeddings(),
                engine.paths().storedVectors(),
                (where, kind) -> engine.privacy().writeGate().narrowToPersonalData(where, kind));
    }

    public Timelines timelines() {
        return parts.get(Timelines.class, () -> new Timelines(engine.rows(), engine.states(), engine.audit()));
    }

    public GraphReview graphReview(Caller caller) {
        return new GraphReview(
                engine.db(),
                engine.rows(),
                engine.states(),
                engine.audit(),
                engine.seals(),
                engine.paths().writes(caller),
                timelines());
    }

    private MemoryEdits memoryEdits(Caller caller) {
        OfficerWrites writes = new OfficerWrites(
                engine.db(),
                engine.rows(),
                engine.lineage(),
                engine.sources(),
                engine.audit(),
                engine.paths().writes(caller),
                engine.clock());
        return new MemoryEdits(caller, engine.db(), engine.rows(), engine.states(), engine.audit(), writes);
    }

    private TrustUpdater trustUpdater() {
        return new TrustUpdater(
                engine.rows(), engine.states(), engine.audit(), engine.seals().hash(), engine.clock());
    }

    private Scan scan() {
        TrustUpdater updater = trustUpdater();
        TextScan texts = new TextScan(engine.db(), engine.rows(), engine.lineage(), screening(), updater);
        SpaceScan spaces = new SpaceScan(
                engine.db(),
                engine.sources(),
                engine.paths().storedVectors(),
                new FactChecks(engine.rows(), updater),
                updater);
        return new Scan(engine.db(), engine.audit(), engine.clock(), engine.lifetime(), texts, spaces, consolidation());
    }
}
