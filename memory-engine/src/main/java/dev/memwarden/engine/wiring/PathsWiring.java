package dev.memwarden.engine.wiring;

import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.audit.Copies;
import dev.memwarden.engine.index.Embeddings;
import dev.memwarden.engine.index.Indexer;
import dev.memwarden.engine.index.StoredVectors;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.read.ServedLog;
import dev.memwarden.engine.recall.Recall;
import dev.memwarden.engine.working.BlockLines;
import dev.memwarden.engine.write.WritePath;

/** Builds the write path, the read path, the indexes and what an agent works with. */
public final class PathsWiring {
    private final Engine engine;
    private final Parts parts;

    PathsWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public Copies copies() {
        return parts.get(Copies.class, () -> new Copies(engine));
    }

    public Embeddings embeddings() {
        return parts.get(Embeddings.class, () -> new Embeddings(engine));
    }

    public Indexer indexer() {
        return parts.get(Indexer.class, () -> new Indexer(engine));
    }

    public Recall recall(Caller caller) {
        return parts.get(Recall.class, () -> new Recall(engine));
    }

    public ServedLog servedLog() {
        return parts.get(ServedLog.class, () -> new ServedLog(engine));
    }

    public StoredVectors storedVectors() {
        return parts.get(StoredVectors.class, () -> new StoredVectors(engine));
    }

    public AuditLog auditLog(Caller caller) {
        return parts.get(AuditLog.class, () -> new AuditLog(engine));
    }

    public BlockLines blockLines() {
        return new BlockLines(engine);
    }

    public WritePath writes() {
        return parts.get(WritePath.class, () -> new WritePath(engine));
    }
}
