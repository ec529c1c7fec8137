package dev.memwarden.engine.integrity;

import dev.memwarden.engine.Actor;
import dev.memwarden.engine.Credential;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.backup.Repair;
import dev.memwarden.engine.backup.Repaired;
import dev.memwarden.engine.files.ProtectedFile;
import dev.memwarden.engine.health.Health;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.metrics.Fault;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.engine.wiring.Opening;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Verifies a vault, and repairs one into a new folder. */
public final class Integrity {
    private static final String PASSED = "vault.verify";

    private final Engine engine;

    public Integrity(Engine engine) {
        this.engine = engine;
    }

    /** Checks pages, schema, seals, lineage, indexes, the audit chain, the key file and the ledger. */
    public Verification verify(Progress progress) {
        return verify(null, progress);
    }

    /** With a chain head from {@link #exportChainHead}, it also finds a log cut short or a vault rolled back. */
    public Verification verify(@Nullable Path chainHead, Progress progress) {
        engine.requirePerson();
        Verification found = Verifier.run(engine, chainHead, progress);
        record(found);
        return found;
    }

    /** Verifies a vault that may be too damaged to open. Only a secret that does not unlock it is thrown. */
    public static Verification verify(
            Path folder, Credential credential, VaultOptions options, @Nullable Path chainHead, Progress progress) {
        try (Keyring keyring = KeySlots.unlock(folder, credential)) {
            requirePerson(keyring);
            try (Engine bare = Opening.bare(folder, keyring.in(folder), options)) {
                return bare.operations().integrity(bare.caller()).verify(chainHead, progress);
            } catch (VaultException e) {
                if (e.reason() != Reason.DAMAGED) {
                    throw e;
                }
                return Verifier.unopened(folder, keyring, e, progress);
            }
        } catch (VaultException e) {
            if (e.reason() == Reason.WRONG_SECRET) {
                Health.recordFailure(folder, credential, e.reason());
            }
            if (e.reason() != Reason.DAMAGED) {
                throw e;
            }
            return new Verification(List.of(new Verification.Problem(Verification.Area.KEYS, e.getMessage())), 0, 0, 0);
        }
    }

    /** When a verification last passed. */
    public Optional<Instant> lastPassed() {
        engine.requirePerson();
        return engine.db().read(Integrity::lastPassed);
    }

    public static Optional<Instant> lastPassed(Sql sql) {
        return sql.first(
                "SELECT at FROM audit WHERE action = ? ORDER BY number DESC LIMIT 1",
                row -> Instant.ofEpochMilli(row.getLong(1)),
                PASSED);
    }

    /** Writes where the audit log stands now, signed. It proves most when it is kept out of this computer's reach. */
    public void exportChainHead(Path file) {
        engine.requireOfficer();
        ProtectedFile head = ProtectedFile.newest(
                ProtectedFile.Kind.CHAIN_HEAD, engine.keyring().vaultId());
        engine.outputs().check(file, head);
        engine.outputs().write(file, head, ChainHead.export(engine));
    }

    /** Salvages what is readable and sealed into a new vault with the same keys, and rebuilds its indexes. */
    public Repaired repair(Path newFolder, Progress progress) {
        engine.requireOfficer();
        return new Repair(engine.folder(), engine.keyring(), engine.options(), progress).into(newFolder);
    }

    /** The same for a vault that may be too damaged to open. */
    public static Repaired repair(
            Path folder, Credential credential, VaultOptions options, Path newFolder, Progress progress) {
        try (Keyring keyring = KeySlots.unlock(folder, credential)) {
            if (!keyring.canSign()) {
                throw new VaultException(Reason.NOT_ALLOWED, "Only an officer can repair a vault.");
            }
            return new Repair(folder, keyring, options, progress).into(newFolder);
        }
    }

    private static void requirePerson(Keyring keyring) {
        if (keyring.actor().role() == Actor.Role.HOST) {
            throw new VaultException(Reason.NOT_ALLOWED, "A host's key cannot verify a vault. Use a passphrase.");
        }
    }

    /** A failure goes to the spool, since a damaged file is best left unwritten. */
    private void record(Verification found) {
        if (!found.ok()) {
            engine.operations().pipeline().raise(Fault.Kind.VERIFY_FAILED, null, Reason.DAMAGED, sinceLastPassed());
            return;
        }
        try {
            engine.db().run(sql -> engine.audit().append(sql, PASSED, "", Map.of("memories", found.memories())));
        } catch (VaultException e) {
            // A vault on a full or read-only disk can still be sound.
            if (e.reason() != Reason.STORAGE) {
                throw e;
            }
        }
    }

    private Duration sinceLastPassed() {
        try {
            Instant created = Instant.ofEpochMilli(engine.db().read(sql -> sql.number("SELECT at FROM audit LIMIT 1")));
            return Duration.between(lastPassed().orElse(created), engine.clock().instant())
                    .abs();
        } catch (VaultException unreadable) {
            return Duration.ZERO;
        }
    }
}
