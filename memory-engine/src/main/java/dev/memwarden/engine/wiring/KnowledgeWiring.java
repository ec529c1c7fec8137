package dev.memwarden.engine.wiring;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.browse.FilterSql;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.browse.MemoryEdits;
import dev.memwarden.engine.browse.OfficerWrites;
import dev.memwarden.engine.jobs.Jobs;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.knowledge.ClaimReader;
import dev.memwarden.engine.knowledge.Derivation;
import dev.memwarden.engine.knowledge.ExtractiveSummariser;
import dev.memwarden.engine.knowledge.FactLookup;
import dev.memwarden.engine.knowledge.GraphReview;
import dev.memwarden.engine.knowledge.Knowledge;
import dev.memwarden.engine.knowledge.Rewording;
import dev.memwarden.engine.knowledge.RuleExtractor;
import dev.memwarden.engine.knowledge.Summariser;
import dev.memwarden.engine.knowledge.Timelines;
import dev.memwarden.engine.lifecycle.Archiver;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.lifecycle.Digests;
import dev.memwarden.engine.lifecycle.FactStage;
import dev.memwarden.engine.lifecycle.Heat;
import dev.memwarden.engine.lifecycle.Insights;
import dev.memwarden.engine.lifecycle.JobTriggers;
import dev.memwarden.engine.lifecycle.Lifecycle;
import dev.memwarden.engine.lifecycle.RollingSummary;
import dev.memwarden.engine.lifecycle.SessionSummaries;
import dev.memwarden.engine.lifecycle.Stage;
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
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Builds facts, consolidation, screening, browsing and threats. */
public final class KnowledgeWiring {
    private final Engine engine;
    private final Parts parts;

    KnowledgeWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public Consolidation consolidation() {
        return parts.get(
                Consolidation.class,
                () -> new Consolidation(
                        engine.db(),
                        jobs(),
                        engine.lifetime(),
                        jobTriggers(),
                        this::stage,
                        engine.caller(),
                        engine.options().background()));
    }

    public FactLookup factLookup() {
        return new FactLookup(engine.db(), engine.paths().view());
    }

    public Heat heat() {
        return new Heat(engine.states(), engine.audit(), engine.clock());
    }

    public Lifecycle lifecycle(Caller caller) {
        return new Lifecycle(
                caller, engine.db(), engine.rows(), engine.paths().view(), heat(), archiver(), consolidation());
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
        return new RollingSummary(engine.db(), engine.rows(), engine.paths().view(), digests());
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
        return knowledge(caller, caller.actor().role() == Actor.Role.HOST, null);
    }

    public Knowledge knowledge(Caller caller, boolean servesAgent, @Nullable Scope bound) {
        return new Knowledge(
                caller, engine.paths().view(), () -> graphReview(caller), this::summariser, servesAgent, bound);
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
                (where, kind) -> engine.privacy().personalData().narrow(where, kind));
    }

    public JobTriggers jobTriggers() {
        return parts.get(
                JobTriggers.class,
                () -> new JobTriggers(
                        jobs(),
                        timelines(),
                        new Rewording(engine.rows(), engine.lineage(), engine.states()),
                        this::digests));
    }

    private Jobs jobs() {
        return new Jobs(engine.db(), engine.clock());
    }

    private Stage stage(Jobs.Kind kind) {
        return switch (kind) {
            case FACTS, REWORDING ->
                new FactStage(engine.db(), engine.rows(), jobs(), engine.clock(), derivation(), summaries());
            case SUMMARY -> summaries();
            case INSIGHTS -> new Insights(engine.db(), engine.rows(), digests());
            case COOLING -> archiver();
        };
    }

    private Derivation derivation() {
        ClaimReader reader = new ClaimReader(
                engine.db(),
                Objects.requireNonNullElseGet(engine.options().extractor(), RuleExtractor::new),
                engine.paths().embeddings(),
                engine.options().deduplication() == VaultOptions.Deduplication.SEMANTIC);
        return new Derivation(
                engine.db(), engine.rows(), engine.states(), engine.paths().writes(), timelines(), reader);
    }

    private SessionSummaries summaries() {
        return new SessionSummaries(engine.db(), engine.rows(), engine.seals().hash(), digests());
    }

    private Digests digests() {
        return new Digests(
                engine.db(),
                engine.rows(),
                engine.lineage(),
                engine.states(),
                engine.audit(),
                engine.paths().writes(),
                summariser());
    }

    private Summariser summariser() {
        return Objects.requireNonNullElseGet(engine.options().summariser(), ExtractiveSummariser::new);
    }

    private Archiver archiver() {
        return parts.get(
                Archiver.class,
                () -> new Archiver(
                        engine.db(), engine.rows(), jobs(), engine.audit(), heat(), engine.clock(), engine.lifetime()));
    }

    private Timelines timelines() {
        return parts.get(Timelines.class, () -> new Timelines(engine.rows(), engine.states(), engine.audit()));
    }

    private GraphReview graphReview(Caller caller) {
        return new GraphReview(
                engine.db(),
                engine.rows(),
                engine.states(),
                engine.audit(),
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
