package dev.memwarden.engine.wiring;

import dev.memwarden.engine.copies.Copies;
import dev.memwarden.engine.health.Alerts;
import dev.memwarden.engine.health.Dashboards;
import dev.memwarden.engine.health.Gauges;
import dev.memwarden.engine.health.Health;
import dev.memwarden.engine.health.Probe;
import dev.memwarden.engine.health.Resources;
import dev.memwarden.engine.hosts.Hosts;
import dev.memwarden.engine.integrity.ChainHead;
import dev.memwarden.engine.integrity.Integrity;
import dev.memwarden.engine.integrity.Verifier;
import dev.memwarden.engine.keys.Caller;
import dev.memwarden.engine.metrics.FaultLog;
import dev.memwarden.engine.metrics.Pipeline;
import dev.memwarden.engine.metrics.Spool;
import dev.memwarden.engine.metrics.WalLimit;
import dev.memwarden.engine.slots.Keys;
import dev.memwarden.engine.slots.Rotation;
import dev.memwarden.engine.slots.SlotChanges;
import java.util.Optional;
import java.util.function.Consumer;

/** Builds keys, health, integrity and hosts. */
public final class OperationsWiring {
    private final Engine engine;
    private final Parts parts;

    OperationsWiring(Engine engine, Parts parts) {
        this.engine = engine;
        this.parts = parts;
    }

    public Keys keys(Caller caller) {
        return new Keys(
                caller,
                engine.keyring(),
                slotChanges(),
                rotation(),
                engine.privacy().approvals(caller),
                engine.outputs(),
                engine.options().keyCost());
    }

    public SlotChanges slotChanges() {
        return new SlotChanges(engine.db(), engine.audit(), engine.keyring(), engine.clock());
    }

    Rotation rotation() {
        return new Rotation(
                engine.folder(),
                engine.db(),
                engine.audit(),
                engine.keyring(),
                slotChanges(),
                () -> copies().carryKeys());
    }

    public Pipeline pipeline() {
        return parts.get(
                Pipeline.class,
                () -> new Pipeline(
                        engine.db(),
                        engine.keyring(),
                        engine.clock(),
                        engine.lifetime(),
                        faults(),
                        new WalLimit(
                                engine.db(), engine.folder(), engine.options().journalSizeLimit()),
                        new PipelineChecks(),
                        engine.options().healthCheckInterval(),
                        engine.options().background()));
    }

    public Hosts hosts(Caller caller) {
        return new Hosts(
                caller,
                engine.db(),
                engine.rows(),
                engine.sources(),
                engine.seals().hash(),
                scope -> engine.paths().agent(caller, scope),
                engine.paths().recall(caller));
    }

    public Health health(Caller caller) {
        Gauges gauges =
                new Gauges(engine.folder(), engine.options().journalSizeLimit(), pipeline(), faults(), this::backlog);
        Alerts alerts = new Alerts(
                engine.db(),
                engine.keyring(),
                engine.sources(),
                faults(),
                () -> !engine.knowledge().screening().detectors().list().isEmpty());
        Dashboards dashboards = new Dashboards(engine.db(), engine.sources(), faults(), gauges, alerts, engine.clock());
        return new Health(caller, pipeline(), dashboards, engine.sources(), engine.clock());
    }

    public Integrity integrity(Caller caller) {
        return new Integrity(caller, engine.db(), engine.audit(), engine.clock(), verifier(), chainHeads(), pipeline());
    }

    public Verifier verifier() {
        return new Verifier(
                engine.db(),
                engine.keyring(),
                engine.rows(),
                engine.seals(),
                engine.audit(),
                chainHeads(),
                engine.paths().indexer(),
                engine.privacy().ledger());
    }

    private ChainHead chainHeads() {
        return new ChainHead(engine.db(), engine.audit(), engine.keyring(), engine.outputs(), engine.clock());
    }

    public FaultLog faults() {
        return new FaultLog(engine.folder(), engine.db(), engine.keyring(), engine.sources(), engine.clock());
    }

    private long backlog() {
        return engine.knowledge().consolidation().backlog();
    }

    private final class PipelineChecks implements Pipeline.Checks {
        @Override
        public Optional<String> atStart() {
            Resources.requireMemory(engine.db(), engine.options().model());
            Spool.reserve(engine.folder());
            return Resources.diskShortage(engine.folder());
        }

        @Override
        public void probe() {
            new Probe(
                            engine.folder(),
                            engine.db(),
                            engine.keyring(),
                            engine.clock(),
                            engine.paths().writes(),
                            engine.paths().indexer(),
                            OperationsWiring.this::backlog)
                    .run();
        }
    }

    public Copies copies() {
        return new Copies(
                engine.folder(),
                engine.db(),
                engine.audit(),
                engine.keyring(),
                engine.privacy().ledger(),
                engine.clock(),
                engine.lifetime(),
                engine.options().journalSizeLimit());
    }

    /** Carries the ledger to every copy in reach. {@code replay} is given each replaced vault, opened. */
    void carryLedger(Consumer<Engine> replay) {
        copies().carryLedger(folder -> {
            try (Engine copy = Opening.bare(folder, engine.keyring().in(folder), engine.options(), engine.backups())) {
                copy.db().run(sql -> SlotChanges.recordGeneration(sql, copy.keyring()));
                copy.privacy().ledger().mend();
                replay.accept(copy);
            }
        });
    }
}
