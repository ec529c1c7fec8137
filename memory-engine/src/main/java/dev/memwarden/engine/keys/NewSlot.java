package dev.memwarden.engine.keys;

import dev.memwarden.engine.Credential;
import dev.memwarden.engine.VaultException;
import java.nio.CharBuffer;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;

/** A slot with a fresh key pair, which still needs its lock. */
final class NewSlot {
    private final String vaultId;
    private final KeySlot slot;
    private final byte[] unlocked;

    NewSlot(String vaultId, String id, VaultKeys secrets, SlotKind kind, SlotLabel label, Instant now) {
        byte[] privateKey = VaultKeys.newKey();
        String publicKey = HexFormat.of().formatHex(Ciphers.publicHalf(privateKey));
        KeySlot bare = new KeySlot(id, kind, now.toEpochMilli(), 0, "", publicKey, "", List.of());
        this.vaultId = vaultId;
        this.slot = bare.withLabel(label.seal(bare, vaultId, secrets));
        this.unlocked = Ciphers.concat(privateKey, secrets.anchor());
        Ciphers.wipe(privateKey);
    }

    String id() {
        return slot.id();
    }

    /** A copy of what the lock will wrap. Take it before locking, which wipes the original. */
    byte[] unlocked() {
        return unlocked.clone();
    }

    KeySlot lockWithPassphrase(Credential passphrase, KeyCost cost) {
        return lock(SecretLock.underPassphrase(checked(passphrase), cost, unlocked, slot.context(vaultId, "lock")));
    }

    KeySlot lockWithKey(byte[] secret) {
        return lock(SecretLock.underKey(secret, unlocked, slot.context(vaultId, "lock")));
    }

    /** The characters of a passphrase that is fit to be set. */
    static char[] checked(Credential passphrase) {
        CharBuffer text = CharBuffer.wrap(passphrase.secret());
        if (passphrase.kind() != Credential.Kind.PASSPHRASE
                || KeyToken.find(text) != null
                || RecoveryKey.parse(text) != null) {
            throw VaultException.badInput("A key file or a recovery key cannot be used as a new passphrase.");
        }
        if (text.chars().allMatch(Character::isWhitespace)) {
            throw VaultException.badInput("The passphrase is empty. Choose several unrelated words.");
        }
        // Java reads what it cannot decode as U+FFFD, which would make different passphrases the same.
        if (text.chars().anyMatch(c -> c == 0xFFFD)) {
            throw VaultException.badInput(
                    "The passphrase holds characters that this system could not read. Use a UTF-8 locale.");
        }
        return passphrase.secret();
    }

    private KeySlot lock(SecretLock lock) {
        Ciphers.wipe(unlocked);
        return slot.withLocks(List.of(lock));
    }
}
