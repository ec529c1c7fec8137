package dev.memwarden.engine;

import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.approval.Approvals;
import dev.memwarden.engine.audit.AuditLog;
import dev.memwarden.engine.backup.Backups;
import dev.memwarden.engine.browse.Memories;
import dev.memwarden.engine.files.Locations;
import dev.memwarden.engine.files.OutputFiles;
import dev.memwarden.engine.health.Health;
import dev.memwarden.engine.hosts.Hosts;
import dev.memwarden.engine.integrity.Integrity;
import dev.memwarden.engine.knowledge.Knowledge;
import dev.memwarden.engine.lifecycle.Lifecycle;
import dev.memwarden.engine.privacy.rights.Privacy;
import dev.memwarden.engine.recall.Recall;
import dev.memwarden.engine.slots.Keys;
import dev.memwarden.engine.sources.Sources;
import dev.memwarden.engine.store.ChangeLog;
import dev.memwarden.engine.threats.Trust;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.wiring.Opening;
import dev.memwarden.engine.wiring.Preloading;
import dev.memwarden.engine.wiring.Release;
import java.nio.file.Path;
import java.util.List;

/**
 * An open vault: a folder of encrypted memory that several processes may use at once. It is thread-safe. What each
 * part allows depends on the role of the {@link #actor()} who unlocked it.
 */
public final class Vault implements AutoCloseable {
    /** A new vault, with the recovery key that is shown this once. */
    public record Created(Vault vault, String recoveryKey) {
        @Override
        public String toString() {
            return "Created[recovery key hidden]";
        }
    }

    private final Engine engine;

    private Vault(Engine engine) {
        this.engine = engine;
    }

    /** Creates a vault in a folder that is missing or empty. */
    public static Created create(Path folder, Credential passphrase, VaultOptions options) {
        Opening.NewVault made = Opening.create(folder, passphrase, options);
        return new Created(new Vault(made.engine()), made.recoveryKey());
    }

    /**
     * Unlocks a vault.
     *
     * @throws VaultException {@link Reason#WRONG_SECRET}, {@link Reason#DAMAGED} or {@link Reason#NEWER_VERSION},
     *     among others
     */
    public static Vault open(Path folder, Credential credential, VaultOptions options) {
        return new Vault(Opening.open(folder, credential, options));
    }

    /**
     * Loads the model and the code that opening needs, to make a later {@link #open} quicker. Call it on a spare thread
     * while waiting for a passphrase. It touches no vault, and leaves any fault for {@code open} to report.
     */
    public static void preload(VaultOptions options) {
        Preloading.run(options);
    }

    /** Whether the folder holds a vault, or a part of one. */
    public static boolean exists(Path folder) {
        return Opening.exists(folder);
    }

    /** Refuses a folder on a network share, and returns what else to warn of before a vault is put there. */
    public static List<String> checkLocation(Path folder) {
        return Locations.check(folder);
    }

    /** This release of the engine. */
    public static String version() {
        return Release.version();
    }

    /** The vault's random id, which its backups and certificates carry too. */
    public String id() {
        return engine.keyring().vaultId();
    }

    public Path folder() {
        return engine.folder();
    }

    public Actor actor() {
        return engine.actor();
    }

    public VaultOptions options() {
        return engine.options();
    }

    /** What the user should be told on opening, such as that the folder is synced. */
    public List<String> warnings() {
        return engine.warnings();
    }

    /** Changes whenever any process changes a memory or does something that is audited. It is cheap to poll. */
    public long changeNumber() {
        return engine.db()
                .read(sql ->
                        ChangeLog.head(sql).number() + engine.audit().head(sql).number());
    }

    /** One agent's memory. Providers are cheap, and closing one leaves the vault open. */
    public MemoryProvider provider(Scope scope) {
        return new MemoryProvider(this, engine.paths().agent(engine.caller(), scope), false, null);
    }

    /** Every memory, whatever its scope and status. */
    public Memories memories() {
        return engine.knowledge().memories(engine.caller());
    }

    public AuditLog audit() {
        return engine.paths().auditLog(engine.caller());
    }

    /** What an agent would be served, and what agents were served. */
    public Recall recall() {
        return engine.paths().recall(engine.caller());
    }

    /** Facts, profiles and the entity graph. */
    public Knowledge knowledge() {
        return engine.knowledge().knowledge(engine.caller());
    }

    /** Consolidation, heat and archiving. */
    public Lifecycle lifecycle() {
        return engine.knowledge().lifecycle(engine.caller());
    }

    /** Scans, findings, quarantine and trust scores. */
    public Trust trust() {
        return engine.knowledge().trust(engine.caller());
    }

    /** Personal data, requests, erasure and certificates. */
    public Privacy privacy() {
        return engine.privacy().privacy(engine.caller());
    }

    /** Imports of other systems' memory. */
    public Sources sources() {
        return engine.imports().sources(engine.caller());
    }

    /** The agent hosts that are connected. */
    public Hosts hosts() {
        return engine.operations().hosts(engine.caller());
    }

    /** The pipeline, its figures and its alerts. */
    public Health health() {
        return engine.operations().health(engine.caller());
    }

    /** Verification and repair. */
    public Integrity integrity() {
        return engine.operations().integrity(engine.caller());
    }

    /** Key slots and rotation. */
    public Keys keys() {
        return engine.operations().keys(engine.caller());
    }

    /** The second-officer rule, and what waits for a second officer. */
    public Approvals approvals() {
        return engine.privacy().approvals(engine.caller());
    }

    /** Encrypted backups. */
    public Backups backups() {
        return engine.operations().backups(engine.caller());
    }

    /** Writes the files that leave the vault, and refuses a place where that would cost another file. */
    public OutputFiles outputs() {
        return engine.outputs();
    }

    public Engine engine() {
        return engine;
    }

    /** Waits for running writes, closes the files and wipes the keys. */
    @Override
    public void close() {
        engine.close();
    }
}
