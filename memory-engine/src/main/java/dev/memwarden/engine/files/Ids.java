package dev.memwarden.engine.files;

import java.security.SecureRandom;
import java.util.HexFormat;

/** Random ids, which say nothing about what they name. */
public final class Ids {
    /** 80 bits: short enough for a prompt, and a collision among a million is less likely than one in 10^12. */
    static final int BYTES = 10;

    private static final SecureRandom RANDOM = new SecureRandom();

    private Ids() {}

    public static String random() {
        byte[] bytes = new byte[BYTES];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
