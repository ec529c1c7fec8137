package dev.memwarden.engine.backup;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.wiring.Opening;
import dev.memwarden.engine.wiring.Services;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a restored vault gets.
 *
 * @param inPlace whether they are those of the vault being replaced, and not the backup's own
 * @param replacesEmptyVault whether the folder holds another vault, into which nothing was ever written
 */
record RestoreKeys(Keyring keyring, boolean inPlace, boolean replacesEmptyVault) implements AutoCloseable {
    /** Finds the keys once the backup is unpacked. */
    interface Source {
        RestoreKeys unlock(BackupArchive archive, Path unpacked);
    }

    static Source of(Path folder, Keyring open) {
        return (archive, unpacked) -> {
            if (!archive.vaultId().equals(open.vaultId())) {
                throw otherVault();
            }
            return new RestoreKeys(open.in(folder), true, false).checked(archive);
        };
    }

    /** Where the vault's slot file is sound it decides, so that a revoked officer cannot restore their way back in. */
    static Source of(Path folder, Credential credential, VaultOptions options) {
        return (archive, unpacked) -> {
            String inPlace = vaultId(folder);
            if (archive.vaultId().equals(inPlace)) {
                return new RestoreKeys(KeySlots.unlock(folder, credential), true, false).checked(archive);
            }
            if (inPlace != null) {
                requireEmpty(folder, credential, options);
            }
            return new RestoreKeys(KeySlots.unlock(unpacked, credential), false, inPlace != null).checked(archive);
        };
    }

    @Override
    public void close() {
        keyring.close();
    }

    private RestoreKeys checked(BackupArchive archive) {
        if (keyring.canSign() && keyring.fingerprint().equals(archive.fingerprint())) {
            return this;
        }
        close();
        throw keyring.canSign()
                ? BackupArchive.damaged("it was not signed by this vault")
                : new VaultException(Reason.NOT_ALLOWED, "Only an officer can restore a backup.");
    }

    /** Null if there is no slot file, or a damaged one. */
    private static @Nullable String vaultId(Path folder) {
        try {
            return KeySlots.vaultId(folder);
        } catch (VaultException e) {
            if (e.reason() != Reason.NO_VAULT && e.reason() != Reason.DAMAGED) {
                throw e;
            }
            return null;
        }
    }

    private static void requireEmpty(Path folder, Credential credential, VaultOptions options) {
        try (Services other =
                Opening.bare(folder, KeySlots.unlock(folder, credential), options, BackupConnector::new)) {
            other.caller().officer();
            if (other.db().read(sql -> sql.exists("SELECT 1 FROM audit WHERE memory IS NOT NULL"))) {
                throw otherVault();
            }
        } catch (VaultException e) {
            throw e.reason() == Reason.WRONG_SECRET ? otherVault() : e;
        }
    }

    private static VaultException otherVault() {
        return VaultException.badInput("This backup is of another vault. Restore it into a new, empty folder.");
    }
}
