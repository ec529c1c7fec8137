package dev.memwarden.engine.files;

import dev.memwarden.engine.text.Texts;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.jspecify.annotations.Nullable;

/** HMAC-SHA-256 over a purpose and a list of values, each with its length, so that no two lists hash alike. */
public final class KeyedHash {
    private static final String ALGORITHM = "HmacSHA256";
    private static final int SHORT_BYTES = 16;
    private static final int GROUP_BYTES = 4;

    private final Mac prototype;

    public KeyedHash(byte[] key) {
        try {
            prototype = Mac.getInstance(ALGORITHM);
            prototype.init(new SecretKeySpec(key, ALGORITHM));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has " + ALGORITHM, e);
        }
    }

    /** All 32 bytes. Values are null, byte arrays, or strings, whole numbers, booleans, enums and instants. */
    public byte[] full(String purpose, @Nullable Object... values) {
        Mac mac = fresh();
        add(mac, purpose);
        for (Object value : values) {
            add(mac, value);
        }
        return mac.doFinal();
    }

    /** The first 16 bytes, for seals and index keys. */
    public byte[] of(String purpose, @Nullable Object... values) {
        return Arrays.copyOf(full(purpose, values), SHORT_BYTES);
    }

    /**
     * As {@link #of}, after four bytes of a group's hash. An index keeps a group's keys side by side, so writing them
     * takes a page or two through the cipher, where scattered keys would take one each.
     */
    public byte[] inGroup(byte[] group, String purpose, @Nullable Object... values) {
        return ByteBuffer.allocate(GROUP_BYTES + SHORT_BYTES)
                .put(group, 0, GROUP_BYTES)
                .put(of(purpose, group, full(purpose, values)))
                .array();
    }

    /** An id that is the same for the same values. */
    public String id(String purpose, @Nullable Object... values) {
        return HexFormat.of().formatHex(full(purpose, values), 0, Ids.BYTES);
    }

    /** A positive 63-bit number. */
    public long number(String purpose, @Nullable Object... values) {
        return ByteBuffer.wrap(full(purpose, values)).getLong() >>> 1;
    }

    private Mac fresh() {
        try {
            return (Mac) prototype.clone();
        } catch (CloneNotSupportedException e) {
            throw new IllegalStateException("The JDK's " + ALGORITHM + " can be cloned", e);
        }
    }

    private static void add(Mac mac, @Nullable Object value) {
        byte[] bytes = value == null ? new byte[0] : bytesOf(value);
        mac.update(ByteBuffer.allocate(Integer.BYTES)
                .putInt(value == null ? -1 : bytes.length)
                .array());
        mac.update(bytes);
    }

    private static byte[] bytesOf(Object value) {
        if (value instanceof byte[] bytes) {
            return bytes;
        }
        // Double.toString differs between Java 17 and 19, and a seal must not.
        Object stable = value instanceof Double real ? (Object) Double.doubleToLongBits(real) : value;
        Object plain = stable instanceof Instant instant ? (Object) instant.toEpochMilli() : stable;
        String text = plain instanceof Enum<?> constant ? Texts.word(constant) : plain.toString();
        return text.getBytes(StandardCharsets.UTF_8);
    }
}
