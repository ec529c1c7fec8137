package dev.memwarden.engine.wiring;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Lifetime;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.store.TableSeals;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;

/** What one open vault is built from, and its starting and closing. Only the wiring, backups and the entry points know it. */
public final class Services implements AutoCloseable {
    private final Path folder;
    private final Keyring keyring;
    private final VaultOptions options;
    private final BackupReader.Factory backups;
    private final Lifetime lifetime = new Lifetime();
    private final Database database;
    private final Seals seals;
    private final MemoryRows rows;
    private final Lineage lineage;
    private final AuditChain audit;
    private final StateChanges states;
    private final SourceRegistry sources;

    private final Parts parts = new Parts();
    private final Thread exitHook = new Thread(this::close, "memwarden-exit");
    private final CountDownLatch closed = new CountDownLatch(1);
    private final PathsWiring paths = new PathsWiring(this, parts);
    private final KnowledgeWiring knowledge = new KnowledgeWiring(this, parts);
    private final PrivacyWiring privacy = new PrivacyWiring(this, parts);
    private final SourceWiring imports = new SourceWiring(this, parts);
    private final OperationsWiring operations = new OperationsWiring(this, parts);

    Services(Path folder, Keyring keyring, VaultOptions options, BackupReader.Factory backups, List<String> warnings) {
        this.backups = backups;
        this.folder = folder.toAbsolutePath().normalize();
        this.keyring = keyring;
        this.options = options;
        warnings.forEach(lifetime::warn);
        seals = new Seals(new KeyedHash(keyring.sealKey()));
        rows = new MemoryRows(seals);
        lineage = new Lineage(seals);
        AuditChain chain = new AuditChain(seals.hash(), keyring.actor().id(), options.clock());
        audit = chain;
        states = new StateChanges(
                rows, lineage, this::listeners, (sql, row) -> chain.append(sql, AuditChain.REMOVE, row, Map.of()));
        database = new Database(folder, () -> currentKeys(keyring), options.journalSizeLimit(), tableSeals()::watch);
        sources = new SourceRegistry(database, seals.hash(), options.clock());
    }

    public Database db() {
        return database;
    }

    public Seals seals() {
        return seals;
    }

    public TableSeals tableSeals() {
        return new TableSeals(seals.hash());
    }

    public MemoryRows rows() {
        return rows;
    }

    public StateChanges states() {
        return states;
    }

    public Lineage lineage() {
        return lineage;
    }

    public AuditChain audit() {
        return audit;
    }

    public SourceRegistry sources() {
        return sources;
    }

    public OutputFiles outputs() {
        return new OutputFiles(sources::isImportedFile);
    }

    public PathsWiring paths() {
        return paths;
    }

    public KnowledgeWiring knowledge() {
        return knowledge;
    }

    public PrivacyWiring privacy() {
        return privacy;
    }

    public SourceWiring imports() {
        return imports;
    }

    public OperationsWiring operations() {
        return operations;
    }

    /** Whoever opened the vault. */
    public Caller caller() {
        return new Caller(keyring);
    }

    public Lifetime lifetime() {
        return lifetime;
    }

    public Keyring keyring() {
        return keyring;
    }

    public Clock clock() {
        return options.clock();
    }

    public VaultOptions options() {
        return options;
    }

    BackupReader.Factory backups() {
        return backups;
    }

    public Path folder() {
        return folder;
    }

    @Override
    public synchronized void close() {
        if (!lifetime.beginClosing()) {
            return;
        }
        List<Exception> failures = new ArrayList<>();
        try {
            paths.afterwork().drain();
            privacy.retention().close();
            parts.close(failures::add);
            database.close();
        } finally {
            keyring.close();
            closed.countDown();
            forgetExitHook();
        }
        if (!failures.isEmpty()) {
            throw failures.get(0) instanceof RuntimeException first
                    ? first
                    : new IllegalStateException(failures.get(0));
        }
    }

    void start() {
        if (options.cleanupOnExit()) {
            Runtime.getRuntime().addShutdownHook(exitHook);
        }
        if (!options.bindToHost()) {
            Thread anchor = new Thread(this::awaitClose, "memwarden-anchor");
            anchor.setDaemon(false);
            anchor.start();
        }
        paths.indexer().opened();
        privacy.opened();
        listeners().forEach(MemoryListener::opened);
        operations.pipeline().start();
        if (keyring.actor().role() == Actor.Role.OFFICER) {
            paths.afterwork().finishAll();
            paths.modelChange().standing().ifPresent(change -> lifetime.warn(change.reminder()));
        }
    }

    private List<MemoryListener> listeners() {
        return List.of(
                privacy.measureRegister(), knowledge.jobTriggers(), knowledge.consolidation(), paths.blockLines());
    }

    private static List<byte[]> currentKeys(Keyring keyring) {
        keyring.reload();
        return keyring.databaseKeys();
    }

    private void awaitClose() {
        try {
            closed.await();
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
        }
    }

    private void forgetExitHook() {
        try {
            Runtime.getRuntime().removeShutdownHook(exitHook);
        } catch (IllegalStateException exiting) {
            // The JVM is exiting, and the hook is this call or will find the vault closed.
        }
    }
}
