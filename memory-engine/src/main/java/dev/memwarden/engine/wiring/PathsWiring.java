package dev.memwarden.engine.wiring;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.index.Indexes;
import dev.memwarden.engine.index.ModelChange;
import dev.memwarden.engine.index.StoredVectors;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.knowledge.FactLookup;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.read.AgentView;
import dev.memwarden.engine.read.ServedLog;
import dev.memwarden.engine.recall.ContextBuilder;
import dev.memwarden.engine.recall.FactSignals;
import dev.memwarden.engine.recall.Ranker;
import dev.memwarden.engine.recall.Recall;
import dev.memwarden.engine.working.AgentAccess;
import dev.memwarden.engine.working.AgentDeletes;
import dev.memwarden.engine.working.AgentRecall;
import dev.memwarden.engine.working.BlockLines;
import dev.memwarden.engine.working.Checkpoints;
import dev.memwarden.engine.working.TurnBuffer;
import dev.memwarden.engine.write.Afterwork;
import dev.memwarden.engine.write.Committer;
import dev.memwarden.engine.write.DuplicateCheck;
import dev.memwarden.engine.write.Preparer;
import dev.memwarden.engine.write.ReadBack;
import dev.memwarden.engine.write.RowWriter;
import dev.memwarden.engine.write.WriteCheck;
import dev.memwarden.engine.write.WritePath;
import java.util.List;

/** Builds the write path, the read path, the indexes and what an agent works with. */
public final class PathsWiring {
    private final Services services;
    private final Parts parts;

    PathsWiring(Services services, Parts parts) {
        this.services = services;
        this.parts = parts;
    }

    public Embeddings embeddings() {
        return parts.get(
                Embeddings.class,
                () -> new Embeddings(
                        services.db(),
                        services.audit(),
                        new Embeddings.Options(
                                services.options().embedder(),
                                services.options().dimension(),
                                services.options().embeddingCacheSize())));
    }

    public Indexer indexer() {
        return parts.get(
                Indexer.class,
                () -> new Indexer(
                        services.db(),
                        services.rows(),
                        services.seals(),
                        services.audit(),
                        embeddings(),
                        indexes(),
                        services.clock(),
                        new Indexer.Opener(
                                services.keyring().actor().role(),
                                services.options().progress(),
                                services.lifetime()::warn)));
    }

    public Recall recall(Caller caller) {
        return new Recall(caller, ranker(), contexts(), embeddings(), modelChange(), servedLog(), storedVectors());
    }

    public ModelChange modelChange() {
        return new ModelChange(services.db(), services.rows(), embeddings(), indexer());
    }

    public Afterwork afterwork() {
        return parts.get(
                Afterwork.class,
                () -> new Afterwork(
                        services.db(),
                        services.rows(),
                        indexer(),
                        this::checks,
                        services.options().background(),
                        services.keyring().actor().role() != Actor.Role.AUDITOR));
    }

    public ServedLog servedLog() {
        return parts.get(
                ServedLog.class,
                () -> new ServedLog(
                        services.db(),
                        services.seals(),
                        services.clock(),
                        services.knowledge().heat(),
                        services.folder()));
    }

    public StoredVectors storedVectors() {
        return parts.get(StoredVectors.class, () -> new StoredVectors(services.db(), embeddings(), indexes()));
    }

    public AuditLog auditLog(Caller caller) {
        return new AuditLog(caller, services.db(), services.audit());
    }

    public BlockLines blockLines() {
        return new BlockLines(services.rows(), services.states());
    }

    public Indexes indexes() {
        return parts.get(Indexes.class, () -> new Indexes(services.db(), embeddings()));
    }

    public AgentView view() {
        return parts.get(
                AgentView.class,
                () -> new AgentView(
                        services.db(),
                        services.rows(),
                        services.seals(),
                        spaces -> services.privacy().retention().beforeReading(spaces),
                        (spaces, all) -> afterwork()
                                .finish(spaces, all ? Afterwork.Need.EVERYTHING : Afterwork.Need.TEXT_FROM_OUTSIDE),
                        FactLookup::heldAt,
                        servedLog()));
    }

    public AgentAccess agent(Caller caller, Scope scope) {
        return access(caller, scope, false);
    }

    /** An agent's memory, with each write recorded as the officer's own. */
    public AgentAccess officerAsAgent(Caller caller, Scope scope) {
        return access(caller, scope, true);
    }

    public AgentRecall agentRecall(AgentAccess access) {
        return new AgentRecall(access, ranker(), contexts(), pipeline());
    }

    public TurnBuffer buffer(AgentAccess access) {
        return new TurnBuffer(access, services.knowledge().rollingSummary());
    }

    public Checkpoints checkpoints(AgentAccess access) {
        return new Checkpoints(access, services.rows(), services.lineage());
    }

    public Ranker ranker() {
        return parts.get(
                Ranker.class,
                () -> new Ranker(
                        view(),
                        indexes(),
                        storedVectors(),
                        embeddings(),
                        facts(),
                        services.clock(),
                        services.options().reranking()));
    }

    /** The engine's own writes, which are in the name of whoever opened the vault. */
    public WritePath writes() {
        return writes(services.caller());
    }

    public WritePath writes(Caller caller) {
        return new WritePath(
                caller,
                services.db(),
                preparer(),
                committer(),
                pipeline(),
                afterwork(),
                services.options().maxBatchSize());
    }

    private AgentAccess access(Caller caller, Scope scope, boolean officer) {
        return new AgentAccess(
                caller,
                scope,
                officer,
                view(),
                writes(caller),
                new AgentDeletes(
                        services.db(), services.rows(), services.states(), services.lineage(), services.audit()),
                services.sources(),
                services.clock());
    }

    private ContextBuilder contexts() {
        VaultOptions options = services.options();
        return new ContextBuilder(
                view(),
                ranker(),
                facts(),
                new ContextBuilder.Defaults(options.injectionLimit(), options.maxTokens(), options.truncation()));
    }

    private FactSignals facts() {
        return services.knowledge().factLookup();
    }

    private Preparer preparer() {
        return parts.get(
                Preparer.class,
                () -> new Preparer(services.db(), services.seals().hash(), duplicates(), indexer(), this::checks));
    }

    private Committer committer() {
        return parts.get(
                Committer.class,
                () -> new Committer(
                        services.db(),
                        new RowWriter(
                                services.rows(),
                                services.states(),
                                services.seals(),
                                services.audit(),
                                indexer(),
                                duplicates(),
                                this::checks,
                                pipeline(),
                                services.clock()),
                        new ReadBack(services.rows(), services.seals(), services.lineage(), indexer()),
                        pipeline(),
                        services.options().journalSizeLimit()));
    }

    private DuplicateCheck duplicates() {
        return new DuplicateCheck(services.rows(), this::checks);
    }

    // Asked for at each write, since the checks are built from services that write.
    private List<WriteCheck> checks() {
        return List.of(services.knowledge().screening(), services.privacy().writeGate());
    }

    private Pipeline pipeline() {
        return services.operations().pipeline();
    }
}
