package dev.memwarden.engine.keys;

import dev.memwarden.engine.VaultException;
import java.util.function.Supplier;

/** Encrypts small values that name a person, so that no page of the database shows them. */
public final class SecretBox {
    private final Supplier<byte[]> secret;
    private final String purpose;

    public SecretBox(Supplier<byte[]> secret, String purpose) {
        this.secret = secret;
        this.purpose = purpose;
    }

    public byte[] seal(byte[] plain) {
        return Ciphers.encrypt(key(), plain, purpose);
    }

    public byte[] open(byte[] sealed) {
        byte[] plain = Ciphers.decrypt(key(), sealed, purpose);
        if (plain == null) {
            throw new VaultException(VaultException.Reason.DAMAGED, "An encrypted record in the vault was altered.");
        }
        return plain;
    }

    private byte[] key() {
        return Ciphers.derive(secret.get(), new byte[0], purpose);
    }
}
