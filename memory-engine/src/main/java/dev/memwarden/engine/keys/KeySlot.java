package dev.memwarden.engine.keys;

import java.time.Instant;
import java.util.List;

/**
 * One entry of the slot file. Binary values are in hex. A revoked slot keeps its label alone, so that the audit log
 * can still name it.
 *
 * @param revokedAt epoch milliseconds, or 0
 * @param label the name and scope, encrypted because they may identify a person
 * @param envelope the keyring, encrypted to {@code publicKey}
 */
record KeySlot(
        String id,
        SlotKind kind,
        long createdAt,
        long revokedAt,
        String label,
        String publicKey,
        String envelope,
        List<SecretLock> locks) {

    boolean revoked() {
        return revokedAt != 0;
    }

    /** Binds each ciphertext to its vault, slot, role and purpose, so that none can be moved or promoted. */
    String context(String vaultId, String purpose) {
        return String.join(" ", "memwarden 1", purpose, vaultId, id, kind.name());
    }

    KeySlot withLabel(String value) {
        return new KeySlot(id, kind, createdAt, revokedAt, value, publicKey, envelope, locks);
    }

    KeySlot withEnvelope(String value) {
        return new KeySlot(id, kind, createdAt, revokedAt, label, publicKey, value, locks);
    }

    KeySlot withLocks(List<SecretLock> value) {
        return new KeySlot(id, kind, createdAt, revokedAt, label, publicKey, envelope, value);
    }

    KeySlot revoke(Instant now) {
        return new KeySlot(id, kind, createdAt, Math.max(1, now.toEpochMilli()), label, "", "", List.of());
    }
}
