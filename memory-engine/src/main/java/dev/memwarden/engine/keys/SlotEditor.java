package dev.memwarden.engine.keys;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Works out changes to the slot file. Each is one atomic replacement of that file, so a crash leaves the old keys or
 * the new. The caller holds the vault's write lock and has reloaded the keyring.
 */
public final class SlotEditor {
    /**
     * A change that has been checked but not written.
     *
     * @param unlocked the caller's own new private half, if the change replaces it
     */
    @SuppressWarnings("ArrayRecordComponent") // Handed to the keyring, which wipes it.
    public record Edit(String slotId, SlotFile file, byte @Nullable [] unlocked) {}

    /** Each is one more Argon2 run for a wrong passphrase. */
    private static final int MAX_PEOPLE = 32;

    private static final int MAX_KEYCHAINS = 8;

    private final Keyring keyring;
    private final SlotFile file;
    private final VaultKeys secrets;
    private final Instant now;

    public SlotEditor(Keyring keyring, Instant now) {
        this.keyring = keyring;
        this.file = keyring.file();
        this.secrets = keyring.secrets();
        this.now = now;
    }

    public Edit addPerson(String name, SlotKind kind, Credential passphrase, KeyCost cost) {
        if (!kind.isPerson()) {
            throw VaultException.badInput("A person is an officer or an auditor.");
        }
        if (live().filter(slot -> slot.kind().isPerson()).count() >= MAX_PEOPLE) {
            throw VaultException.badInput("A vault has at most " + MAX_PEOPLE + " people. Revoke one first.");
        }
        SlotLabel label = unused(SlotLabel.checked(name, null));
        requireUnused(passphrase, "");
        return issue(newSlot(Ciphers.randomId(), kind, label, now).lockWithPassphrase(passphrase, cost));
    }

    /** A host of the same name and scope gets a new key in its old slot, so that connecting it twice does no harm. */
    public String hostSlot(SlotLabel label) {
        return live().filter(slot -> label(slot).equals(label))
                .map(KeySlot::id)
                .findFirst()
                .orElseGet(Ciphers::randomId);
    }

    public Edit addHost(SlotLabel label, KeyToken token) {
        return issue(newSlot(token.slotId(), SlotKind.HOST, label, now).lockWithKey(token.secretBytes()));
    }

    public Edit replaceRecoveryKey(byte[] secret) {
        KeySlot old = live().filter(slot -> slot.kind() == SlotKind.RECOVERY)
                .findFirst()
                .orElseThrow(() -> SlotFile.damaged("it has no recovery slot"));
        return renew(old, fresh -> fresh.lockWithKey(secret));
    }

    /** An officer gives the slot a new key pair too, so that the old passphrase and an old file lead nowhere. */
    public Edit setPassphrase(String slotId, Credential passphrase, KeyCost cost) {
        KeySlot slot = require(slotId);
        if (!slot.kind().isPerson()) {
            throw VaultException.badInput("That key has no passphrase. Name the person whose passphrase to set.");
        }
        requireUnused(passphrase, slotId);
        if (keyring.canSign()) {
            return renew(slot, fresh -> fresh.lockWithPassphrase(passphrase, cost));
        }
        return ownLocks(
                List.of(SecretLock.underPassphrase(passphrase.secret(), cost, keyring.unlocked(), lockContext())));
    }

    public Edit addKeychain(KeyToken token) {
        if (!keyring.slot().kind().isPerson()) {
            throw new VaultException(Reason.NOT_ALLOWED, "Unlock with your own passphrase to use the keychain.");
        }
        List<SecretLock> locks = new ArrayList<>(keyring.slot().locks());
        if (locks.size() > MAX_KEYCHAINS) {
            locks.remove(1);
        }
        locks.add(SecretLock.underKey(token.secretBytes(), keyring.unlocked(), lockContext()));
        return ownLocks(locks);
    }

    /** With the same key pair, a keychain's secret and any earlier slot file would go on opening this one. */
    public Edit dropKeychains(Credential passphrase, KeyCost cost) {
        KeySlot own = keyring.slot();
        if (!opens(own, passphrase.secret())) {
            throw new VaultException(Reason.WRONG_SECRET, "That is not your passphrase.");
        }
        return setPassphrase(own.id(), passphrase, cost);
    }

    public Edit revoke(String slotId) {
        KeySlot slot = require(slotId);
        if (slot.kind() == SlotKind.RECOVERY) {
            throw new VaultException(Reason.NOT_ALLOWED, "The recovery key can be replaced, but not revoked.");
        }
        if (slotId.equals(keyring.actor().id())) {
            throw new VaultException(Reason.NOT_ALLOWED, "You cannot revoke your own key. Ask another officer.");
        }
        if (slot.kind() == SlotKind.OFFICER
                && live().filter(other -> other.kind() == SlotKind.OFFICER).count() == 1) {
            throw new VaultException(Reason.NOT_ALLOWED, "That is the last officer. Add another one first.");
        }
        // The scope names a user, and nothing needs it any more.
        return relabel(slot.revoke(now), new SlotLabel(label(slot).name(), null));
    }

    public Edit relabel(KeySlot slot, SlotLabel label) {
        return issue(slot.withLabel(label.seal(slot, file.vaultId(), secrets)));
    }

    public Edit setDatabaseKeys(List<byte[]> current, List<byte[]> retired) {
        return new Edit("", file.issue(secrets.withDatabaseKeys(current, retired)), null);
    }

    private Edit renew(KeySlot old, Function<NewSlot, KeySlot> lock) {
        NewSlot fresh = newSlot(old.id(), old.kind(), label(old), Instant.ofEpochMilli(old.createdAt()));
        byte[] unlocked = old.id().equals(keyring.actor().id()) ? fresh.unlocked() : null;
        return new Edit(old.id(), file.with(lock.apply(fresh)).issue(secrets), unlocked);
    }

    private Edit ownLocks(List<SecretLock> locks) {
        return new Edit(keyring.actor().id(), file.with(keyring.slot().withLocks(List.copyOf(locks))), null);
    }

    private Edit issue(KeySlot slot) {
        return new Edit(slot.id(), file.with(slot).issue(secrets), null);
    }

    private NewSlot newSlot(String id, SlotKind kind, SlotLabel label, Instant createdAt) {
        return new NewSlot(file.vaultId(), id, secrets, kind, label, createdAt);
    }

    /** The passphrase is what tells people apart, in the audit log too. */
    private void requireUnused(Credential passphrase, String ownSlotId) {
        char[] secret = NewSlot.checked(passphrase);
        if (live().anyMatch(other -> !other.id().equals(ownSlotId) && opens(other, secret))) {
            throw VaultException.badInput("Choose another passphrase: each person needs their own.");
        }
    }

    private boolean opens(KeySlot slot, char[] passphrase) {
        for (SecretLock lock : slot.locks()) {
            byte[] opened = lock.openWithPassphrase(passphrase, slot.context(file.vaultId(), "lock"));
            if (opened != null) {
                Ciphers.wipe(opened);
                return true;
            }
        }
        return false;
    }

    private SlotLabel unused(SlotLabel label) {
        if (live().anyMatch(slot -> label(slot).name().equalsIgnoreCase(label.name()))) {
            throw VaultException.badInput("Another key has that name. Choose a different one.");
        }
        return label;
    }

    private KeySlot require(String slotId) {
        return live().filter(slot -> slot.id().equals(slotId))
                .findFirst()
                .orElseThrow(() -> new VaultException(Reason.NOT_FOUND, "There is no such key, or it was revoked."));
    }

    private Stream<KeySlot> live() {
        return file.slots().stream().filter(slot -> !slot.revoked());
    }

    private SlotLabel label(KeySlot slot) {
        return SlotLabel.open(slot, file.vaultId(), secrets);
    }

    private String lockContext() {
        return keyring.slot().context(file.vaultId(), "lock");
    }
}
