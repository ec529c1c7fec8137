package dev.memwarden.engine.wiring;

import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.index.Indexes;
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
    private final Engine engine;
    private final Parts parts;

    PathsWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public Embeddings embeddings() {
        return parts.get(
                Embeddings.class,
                () -> new Embeddings(
                        engine.db(),
                        engine.audit(),
                        new Embeddings.Options(
                                engine.options().model(),
                                engine.options().dimension(),
                                engine.options().embeddingCacheSize())));
    }

    public Indexer indexer() {
        return parts.get(
                Indexer.class,
                () -> new Indexer(
                        engine.db(),
                        engine.rows(),
                        engine.seals(),
                        engine.audit(),
                        embeddings(),
                        indexes(),
                        engine.clock(),
                        new Indexer.Opener(
                                engine.actor().role(), engine.options().progress(), engine.lifetime()::warn)));
    }

    public Recall recall(Caller caller) {
        return new Recall(caller, ranker(), contexts(), embeddings(), indexer(), servedLog(), storedVectors());
    }

    public ServedLog servedLog() {
        return parts.get(
                ServedLog.class,
                () -> new ServedLog(
                        engine.db(),
                        engine.seals(),
                        engine.clock(),
                        engine.knowledge().heat(),
                        engine.folder()));
    }

    public StoredVectors storedVectors() {
        return parts.get(StoredVectors.class, () -> new StoredVectors(engine.db(), embeddings(), indexes()));
    }

    public AuditLog auditLog(Caller caller) {
        return new AuditLog(caller, engine.db(), engine.audit());
    }

    public BlockLines blockLines() {
        return new BlockLines(engine.rows(), engine.states());
    }

    public Indexes indexes() {
        return parts.get(Indexes.class, () -> new Indexes(engine.db(), embeddings()));
    }

    public AgentView view() {
        return parts.get(
                AgentView.class,
                () -> new AgentView(
                        engine.db(),
                        engine.rows(),
                        engine.seals(),
                        spaces -> engine.privacy().retention().beforeReading(spaces),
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
        return new TurnBuffer(access, engine.knowledge().rollingSummary());
    }

    public Checkpoints checkpoints(AgentAccess access) {
        return new Checkpoints(access, engine.rows(), engine.lineage());
    }

    public Ranker ranker() {
        return parts.get(
                Ranker.class,
                () -> new Ranker(view(), indexes(), storedVectors(), embeddings(), facts(), engine.clock()));
    }

    /** The engine's own writes, which are in the name of whoever opened the vault. */
    public WritePath writes() {
        return writes(engine.caller());
    }

    public WritePath writes(Caller caller) {
        return new WritePath(
                caller,
                engine.db(),
                preparer(),
                committer(),
                pipeline(),
                engine.options().maxBatchSize());
    }

    private AgentAccess access(Caller caller, Scope scope, boolean officer) {
        return new AgentAccess(
                caller,
                scope,
                officer,
                view(),
                writes(caller),
                new AgentDeletes(engine.db(), engine.rows(), engine.states(), engine.lineage(), engine.audit()),
                engine.sources(),
                engine.clock());
    }

    private ContextBuilder contexts() {
        VaultOptions options = engine.options();
        return new ContextBuilder(
                view(),
                ranker(),
                facts(),
                new ContextBuilder.Defaults(options.injectionLimit(), options.maxTokens(), options.truncation()));
    }

    private FactSignals facts() {
        return engine.knowledge().factLookup();
    }

    private Preparer preparer() {
        return parts.get(
                Preparer.class,
                () -> new Preparer(engine.db(), engine.seals().hash(), duplicates(), indexer(), this::checks));
    }

    private Committer committer() {
        return parts.get(
                Committer.class,
                () -> new Committer(
                        engine.db(),
                        new RowWriter(
                                engine.rows(),
                                engine.states(),
                                engine.seals(),
                                engine.audit(),
                                indexer(),
                                duplicates(),
                                this::checks,
                                pipeline(),
                                engine.clock()),
                        new ReadBack(engine.rows(), engine.seals(), engine.lineage(), indexer()),
                        pipeline(),
                        engine.options().journalSizeLimit()));
    }

    private DuplicateCheck duplicates() {
        return new DuplicateCheck(engine.rows(), this::checks);
    }

    // Asked for at each write, since the checks are built from services that write.
    private List<WriteCheck> checks() {
        return List.of(engine.knowledge().screening(), engine.privacy().writeGate());
    }

    private Pipeline pipeline() {
        return engine.operations().pipeline();
    }
}
