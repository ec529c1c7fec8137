package dev.memwarden.engine.keys;

/** Unlocks a made-up slot, so that a real unlock finds its code loaded and compiled. */
public final class KeyRehearsal {
    private static final String CONTEXT = "rehearsal";
    private static final int MEMORY_KIB = 1024;
    private static final int ROUNDS = 24;

    private KeyRehearsal() {}

    public static void run() {
        byte[] key = Ciphers.random(Ciphers.KEY_BYTES);
        SecretLock random = SecretLock.underKey(key, key, CONTEXT);
        KeyCost real = KeyCost.STANDARD;
        SecretLock small = new SecretLock(MEMORY_KIB, real.passes, real.lanes, random.salt(), random.wrapped());
        for (int round = 0; round < ROUNDS; round++) {
            small.openWithPassphrase(CONTEXT.toCharArray(), CONTEXT);
        }
        byte[] publicKey = Ciphers.publicHalf(key);
        Ciphers.decryptWith(key, publicKey, Ciphers.encryptTo(publicKey, key, CONTEXT), CONTEXT);
        Signatures.verify(Signatures.publicHalf(key), key, Signatures.sign(key, key));
    }
}
