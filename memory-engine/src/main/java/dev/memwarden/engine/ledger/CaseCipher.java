package dev.memwarden.engine.ledger;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.files.KeyedHash;
import dev.memwarden.engine.text.Json;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.function.Supplier;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Encrypts what an open case must know of an erased person, so that no page of the database names them. Format 1
 * stored these with AES-GCM, which is why it is not a {@code SecretBox}.
 */
public final class CaseCipher {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;

    private final Supplier<byte[]> ledgerKey;

    public CaseCipher(Supplier<byte[]> ledgerKey) {
        this.ledgerKey = ledgerKey;
    }

    public byte[] seal(Object value) {
        byte[] nonce = new byte[NONCE_BYTES];
        new SecureRandom().nextBytes(nonce);
        byte[] sealed = crypt(Cipher.ENCRYPT_MODE, nonce, Json.mapper().writeValueAsBytes(value));
        return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                .put(nonce)
                .put(sealed)
                .array();
    }

    public <T> T open(byte[] sealed, Class<T> type) {
        byte[] nonce = Arrays.copyOf(sealed, NONCE_BYTES);
        return Json.mapper()
                .readValue(
                        crypt(Cipher.DECRYPT_MODE, nonce, Arrays.copyOfRange(sealed, NONCE_BYTES, sealed.length)),
                        type);
    }

    private byte[] crypt(int mode, byte[] nonce, byte[] input) {
        try {
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            SecretKeySpec key = new SecretKeySpec(new KeyedHash(ledgerKey.get()).full("pending-erasure"), "AES");
            cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new VaultException(
                    VaultException.Reason.DAMAGED, "The record of an unfinished erasure was altered.", e);
        }
    }
}
