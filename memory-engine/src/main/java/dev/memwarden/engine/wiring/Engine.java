package dev.memwarden.engine.wiring;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.audit.AuditChain;
import dev.memwarden.engine.browse.FilterSql;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.health.Pipeline;
import dev.memwarden.engine.ingest.WritePath;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.keys.Keys;
import dev.memwarden.engine.lifecycle.Consolidation;
import dev.memwarden.engine.privacy.WriteGate;
import dev.memwarden.engine.privacy.erasure.Purge;
import dev.memwarden.engine.privacy.rights.Expiry;
import dev.memwarden.engine.privacy.rights.RetentionRunner;
import dev.memwarden.engine.recall.Indexer;
import dev.memwarden.engine.store.Causes;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.KeyedHash;
import dev.memwarden.engine.store.Lineage;
import dev.memwarden.engine.store.MemoryListener;
import dev.memwarden.engine.store.MemoryRows;
import dev.memwarden.engine.store.Seals;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.store.StateChanges;
import dev.memwarden.engine.store.TableSeals;
import dev.memwarden.engine.trust.Screening;
import dev.memwarden.engine.working.BlockLines;
import java.nio.file.Path;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Function;

/** The inside of an open vault, from which each area takes what it needs. */
public final class Engine implements AutoCloseable {
    private final Path folder;
    private final Keyring keyring;
    private final VaultOptions options;
    private final List<String> warnings;
    private final Database database;
    private final Seals seals;
    private final MemoryRows rows;
    private final Lineage lineage;
    private final AuditChain audit;
    private final StateChanges states;
    private final SourceRegistry sources;
    private final Expiry expiry;
    private final RetentionRunner retention;
    private final Parts parts = new Parts();
    private final Thread exitHook = new Thread(this::close, "memwarden-exit");
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile boolean closing;

    Engine(Path folder, Keyring keyring, VaultOptions options, List<String> warnings) {
        this.folder = folder.toAbsolutePath().normalize();
        this.keyring = keyring;
        this.options = options;
        this.warnings = new CopyOnWriteArrayList<>(warnings);
        seals = new Seals(new KeyedHash(keyring.sealKey()));
        rows = new MemoryRows(seals);
        lineage = new Lineage(seals);
        AuditChain chain = new AuditChain(seals.hash(), keyring.actor().id(), options.clock());
        audit = chain;
        states = new StateChanges(
                rows, lineage, this::listeners, (sql, row) -> chain.append(sql, AuditChain.REMOVE, row, Map.of()));
        database = new Database(folder, () -> currentKeys(keyring), options.journalSizeLimit(), tableSeals()::watch);
        sources = new SourceRegistry(database, seals.hash(), options.clock());
        expiry = new Expiry(
                database,
                states,
                lineage,
                new Causes(states),
                audit,
                seals.hash(),
                options.clock(),
                filter -> FilterSql.conditions(this, filter));
        retention = new RetentionRunner(
                database,
                expiry,
                new Purge(this),
                seals.hash(),
                options.clock(),
                keyring.actor().role());
    }

    /** The vault's one part of this type. A maker only wires: it starts no thread, since two may race to make it. */
    public <T> T part(Class<T> type, Function<Engine, T> maker) {
        return parts.get(type, () -> maker.apply(this));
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

    public Expiry expiry() {
        return expiry;
    }

    public RetentionRunner retention() {
        return retention;
    }

    public Approvals approvals() {
        return new Approvals(database, audit, seals.hash(), clock(), keyring, () -> new Keys(this).list());
    }

    public WritePath writes() {
        return part(WritePath.class, WritePath::new);
    }

    public Keyring keyring() {
        return keyring;
    }

    public Actor actor() {
        return keyring.actor();
    }

    public Clock clock() {
        return options.clock();
    }

    public VaultOptions options() {
        return options;
    }

    public Path folder() {
        return folder;
    }

    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Adds to what the user is told on opening. */
    public void warn(String warning) {
        warnings.add(warning);
    }

    /** Whether long work should stop, because the vault is being closed. */
    public boolean closing() {
        return closing;
    }

    public void requireOfficer() {
        requirePerson();
        requireWriter();
    }

    /** An officer or an auditor. */
    public void requirePerson() {
        keyring.checkStanding();
        if (actor().role() == Actor.Role.HOST) {
            throw new VaultException(
                    Reason.NOT_ALLOWED,
                    "A host's key is for its agent's own memory. This needs an officer's passphrase.");
        }
    }

    /** An officer or a host. */
    public void requireWriter() {
        keyring.checkStanding();
        if (actor().role() == Actor.Role.AUDITOR) {
            throw new VaultException(Reason.NOT_ALLOWED, "An auditor can read the vault, but not change it.");
        }
    }

    /** Every read for an agent starts here, so this is also where what has expired stops being served. */
    public void requireReach(Scope scope) {
        keyring.checkStanding();
        if (!actor().reaches(scope)) {
            throw new VaultException(Reason.NOT_ALLOWED, "This host's key is bound to another scope.");
        }
        retention.beforeReading(() -> seals.readableSpaces(scope));
    }

    @Override
    public synchronized void close() {
        if (closing) {
            return;
        }
        closing = true;
        List<Exception> failures = new ArrayList<>();
        try {
            retention.close();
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
        Indexer.of(this).opened();
        listeners().forEach(MemoryListener::opened);
        Pipeline.of(this).start();
    }

    private List<MemoryListener> listeners() {
        return List.of(WriteGate.of(this), Screening.of(this), Consolidation.of(this), new BlockLines(this));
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
