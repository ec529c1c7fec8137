package dev.memwarden.engine.keys;

import java.nio.charset.StandardCharsets;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.HexFormat;
import org.bouncycastle.crypto.AsymmetricCipherKeyPair;
import org.bouncycastle.crypto.InvalidCipherTextException;
import org.bouncycastle.crypto.digests.SHA256Digest;
import org.bouncycastle.crypto.generators.HKDFBytesGenerator;
import org.bouncycastle.crypto.hpke.HPKE;
import org.bouncycastle.crypto.modes.ChaCha20Poly1305;
import org.bouncycastle.crypto.params.AEADParameters;
import org.bouncycastle.crypto.params.HKDFParameters;
import org.bouncycastle.crypto.params.KeyParameter;
import org.bouncycastle.crypto.params.X25519PrivateKeyParameters;
import org.bouncycastle.crypto.params.X25519PublicKeyParameters;
import org.jspecify.annotations.Nullable;

/** The standard constructions that key slots use. Each takes a context, which binds its output to one purpose. */
final class Ciphers {
    static final int KEY_BYTES = 32;

    private static final int NONCE_BYTES = 12;
    private static final int TAG_BYTES = 16;
    private static final byte[] EMPTY = {};

    /** Held apart because unlocking needs no randomness, and seeding takes time. */
    private static final class Entropy {
        static final SecureRandom SOURCE = new SecureRandom();
    }

    private Ciphers() {}

    static byte[] random(int length) {
        byte[] bytes = new byte[length];
        Entropy.SOURCE.nextBytes(bytes);
        return bytes;
    }

    static String randomId() {
        return HexFormat.of().formatHex(random(8));
    }

    static byte[] sha256(byte[] bytes, int length) {
        SHA256Digest digest = new SHA256Digest();
        digest.update(bytes, 0, length);
        byte[] hash = new byte[digest.getDigestSize()];
        digest.doFinal(hash, 0);
        return hash;
    }

    static byte[] sha256(byte[] bytes) {
        return sha256(bytes, bytes.length);
    }

    /** HKDF-SHA256, for secrets that are random already. */
    static byte[] derive(byte[] secret, byte[] salt, String context) {
        HKDFBytesGenerator hkdf = new HKDFBytesGenerator(new SHA256Digest());
        hkdf.init(new HKDFParameters(secret, salt, utf8(context)));
        byte[] key = new byte[KEY_BYTES];
        hkdf.generateBytes(key, 0, key.length);
        return key;
    }

    /** ChaCha20-Poly1305 under a random nonce, which leads the result. */
    static byte[] encrypt(byte[] key, byte[] plain, String context) {
        byte[] nonce = random(NONCE_BYTES);
        try {
            return concat(nonce, crypt(true, key, nonce, plain, context));
        } catch (InvalidCipherTextException e) {
            throw new IllegalStateException("Encryption failed", e);
        }
    }

    /** Null if the key or the context is wrong, or the bytes were altered. */
    static byte @Nullable [] decrypt(byte[] key, byte[] sealed, String context) {
        if (sealed.length < NONCE_BYTES + TAG_BYTES) {
            return null;
        }
        try {
            byte[] body = Arrays.copyOfRange(sealed, NONCE_BYTES, sealed.length);
            return crypt(false, key, Arrays.copyOf(sealed, NONCE_BYTES), body, context);
        } catch (InvalidCipherTextException e) {
            return null;
        }
    }

    static byte[] publicHalf(byte[] privateKey) {
        return new X25519PrivateKeyParameters(privateKey).generatePublicKey().getEncoded();
    }

    /** HPKE (RFC 9180) in base mode. The encapsulated key leads the result. */
    static byte[] encryptTo(byte[] publicKey, byte[] plain, String context) {
        try {
            byte[][] sealed = hpke().seal(
                            new X25519PublicKeyParameters(publicKey), utf8(context), EMPTY, plain, null, null, null);
            return concat(sealed[1], sealed[0]);
        } catch (InvalidCipherTextException e) {
            throw new IllegalStateException("Encryption failed", e);
        }
    }

    /** Null if it was encrypted to another key, or altered. */
    static byte @Nullable [] decryptWith(byte[] privateKey, byte[] publicKey, byte[] sealed, String context) {
        if (sealed.length < KEY_BYTES + TAG_BYTES || publicKey.length != KEY_BYTES) {
            return null;
        }
        var pair = new AsymmetricCipherKeyPair(
                new X25519PublicKeyParameters(publicKey), new X25519PrivateKeyParameters(privateKey));
        byte[] body = Arrays.copyOfRange(sealed, KEY_BYTES, sealed.length);
        try {
            return hpke().open(Arrays.copyOf(sealed, KEY_BYTES), pair, utf8(context), EMPTY, body, null, null, null);
        } catch (InvalidCipherTextException | IllegalStateException e) {
            // The second is how X25519 refuses a point of small order.
            return null;
        }
    }

    static byte[] concat(byte[] first, byte[] second) {
        byte[] both = Arrays.copyOf(first, first.length + second.length);
        System.arraycopy(second, 0, both, first.length, second.length);
        return both;
    }

    static byte[] utf8(String text) {
        return text.getBytes(StandardCharsets.UTF_8);
    }

    static void wipe(byte[] secret) {
        Arrays.fill(secret, (byte) 0);
    }

    private static HPKE hpke() {
        return new HPKE(HPKE.mode_base, HPKE.kem_X25519_SHA256, HPKE.kdf_HKDF_SHA256, HPKE.aead_CHACHA20_POLY1305);
    }

    private static byte[] crypt(boolean encrypting, byte[] key, byte[] nonce, byte[] input, String context)
            throws InvalidCipherTextException {
        ChaCha20Poly1305 cipher = new ChaCha20Poly1305();
        cipher.init(encrypting, new AEADParameters(new KeyParameter(key), TAG_BYTES * 8, nonce, utf8(context)));
        byte[] output = new byte[cipher.getOutputSize(input.length)];
        cipher.doFinal(output, cipher.processBytes(input, 0, input.length, output, 0));
        return output;
    }
}
