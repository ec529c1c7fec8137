package dev.memwarden.engine.keys;

import java.nio.CharBuffer;
import java.text.Normalizer;
import java.util.HexFormat;
import org.bouncycastle.crypto.generators.Argon2BytesGenerator;
import org.bouncycastle.crypto.params.Argon2Parameters;
import org.jspecify.annotations.Nullable;

/**
 * A slot's private half, wrapped under one secret. A person's slot has one lock for the passphrase, and one more for
 * each keychain that remembers it. Binary values are in hex, as in the file.
 *
 * @param memoryKib Argon2id's memory, or 0 where the secret is random and HKDF is enough
 */
record SecretLock(int memoryKib, int passes, int lanes, String salt, String wrapped) {
    private static final int SALT_BYTES = 16;

    static SecretLock underPassphrase(char[] passphrase, KeyCost cost, byte[] plain, String context) {
        var empty = new SecretLock(cost.memoryKib, cost.passes, cost.lanes, newSalt(), "");
        return empty.wrap(empty.stretch(passphrase), plain, context);
    }

    static SecretLock underKey(byte[] secret, byte[] plain, String context) {
        var empty = new SecretLock(0, 0, 0, newSalt(), "");
        return empty.wrap(empty.expand(secret), plain, context);
    }

    boolean takesPassphrase() {
        return memoryKib > 0;
    }

    byte @Nullable [] openWithPassphrase(char[] passphrase, String context) {
        return takesPassphrase() ? unwrap(stretch(passphrase), context) : null;
    }

    byte @Nullable [] openWithKey(byte[] secret, String context) {
        return takesPassphrase() ? null : unwrap(expand(secret), context);
    }

    private static String newSalt() {
        return HexFormat.of().formatHex(Ciphers.random(SALT_BYTES));
    }

    private SecretLock wrap(byte[] key, byte[] plain, String context) {
        String sealed = HexFormat.of().formatHex(Ciphers.encrypt(key, plain, context));
        Ciphers.wipe(key);
        return new SecretLock(memoryKib, passes, lanes, salt, sealed);
    }

    private byte @Nullable [] unwrap(byte[] key, String context) {
        byte[] plain = Ciphers.decrypt(key, HexFormat.of().parseHex(wrapped), context);
        Ciphers.wipe(key);
        return plain;
    }

    private byte[] expand(byte[] secret) {
        return Ciphers.derive(secret, HexFormat.of().parseHex(salt), "memwarden slot lock 1");
    }

    private byte[] stretch(char[] passphrase) {
        Argon2BytesGenerator argon2 = new Argon2BytesGenerator();
        argon2.init(new Argon2Parameters.Builder(Argon2Parameters.ARGON2_id)
                .withVersion(Argon2Parameters.ARGON2_VERSION_13)
                .withMemoryAsKB(memoryKib)
                .withIterations(passes)
                .withParallelism(lanes)
                .withSalt(HexFormat.of().parseHex(salt))
                .build());
        byte[] bytes = normalised(passphrase);
        byte[] key = new byte[Ciphers.KEY_BYTES];
        argon2.generateBytes(bytes, key);
        Ciphers.wipe(bytes);
        return key;
    }

    /** Keyboards differ in how they spell an accent. ASCII needs no normalising, so it never becomes a String. */
    private static byte[] normalised(char[] passphrase) {
        byte[] ascii = new byte[passphrase.length];
        for (int i = 0; i < passphrase.length; i++) {
            if (passphrase[i] > 0x7F) {
                Ciphers.wipe(ascii);
                return Ciphers.utf8(Normalizer.normalize(CharBuffer.wrap(passphrase), Normalizer.Form.NFKC));
            }
            ascii[i] = (byte) passphrase[i];
        }
        return ascii;
    }
}
