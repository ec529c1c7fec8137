package dev.memwarden.engine.privacy.erasure;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.privacy.ledger.LedgerEntry;
import dev.memwarden.engine.privacy.subject.Subject;
import dev.memwarden.engine.store.KeyedHash;
import dev.memwarden.engine.text.Json;
import dev.memwarden.engine.wiring.Engine;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.List;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * All that an erasure needs in order to finish after a crash. It names the subject, so it is kept encrypted, where the
 * search of the pages does not trip over it, and is deleted last.
 *
 * @param position the newest memory that the search saw
 * @param spellings the subject's identifiers as they were found written
 * @param certifies false when an erasure is applied again after a restore, since it has its certificate
 */
record Pending(
        LedgerEntry entry,
        Subject subject,
        long position,
        List<String> spellings,
        List<Rewrite> rewrites,
        boolean certifies) {
    private static final int NONCE_BYTES = 12;
    private static final int TAG_BITS = 128;
    private static final SecureRandom RANDOM = new SecureRandom();

    String id() {
        return entry.id();
    }

    byte[] seal(Engine engine) {
        byte[] nonce = new byte[NONCE_BYTES];
        RANDOM.nextBytes(nonce);
        byte[] sealed = crypt(engine, Cipher.ENCRYPT_MODE, nonce, Json.mapper().writeValueAsBytes(this));
        return ByteBuffer.allocate(NONCE_BYTES + sealed.length)
                .put(nonce)
                .put(sealed)
                .array();
    }

    /** The unfinished erasures, oldest first. */
    static List<Pending> all(Engine engine) {
        return engine.db()
                .read(sql -> sql.list(
                        "SELECT pending FROM erasure WHERE pending IS NOT NULL ORDER BY started_at",
                        row -> open(engine, row.getBytes(1))));
    }

    private static Pending open(Engine engine, byte[] sealed) {
        byte[] nonce = Arrays.copyOf(sealed, NONCE_BYTES);
        byte[] json = crypt(engine, Cipher.DECRYPT_MODE, nonce, Arrays.copyOfRange(sealed, NONCE_BYTES, sealed.length));
        return Json.mapper().readValue(json, Pending.class);
    }

    private static byte[] crypt(Engine engine, int mode, byte[] nonce, byte[] input) {
        try {
            byte[] key = new KeyedHash(engine.keyring().ledgerKey()).full("pending-erasure");
            Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
            cipher.init(mode, new SecretKeySpec(key, "AES"), new GCMParameterSpec(TAG_BITS, nonce));
            return cipher.doFinal(input);
        } catch (GeneralSecurityException e) {
            throw new VaultException(
                    VaultException.Reason.DAMAGED, "The record of an unfinished erasure was altered.", e);
        }
    }
}
