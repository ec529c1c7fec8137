package dev.memwarden.engine.store;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.crypto.digests.SHA512Digest;
import org.bouncycastle.crypto.generators.PKCS5S2ParametersGenerator;
import org.bouncycastle.crypto.params.KeyParameter;
import org.jspecify.annotations.Nullable;

/**
 * Reads a SQLCipher 4 file page by page, without SQLite, so free pages are seen too. A page is AES-256-CBC ciphertext,
 * its IV, and an HMAC-SHA512 of both and its number. The first 16 bytes of the file are a salt.
 */
public final class CipherPages {
    public static final int SIZE = 4096;
    /** How much of a page is content. */
    public static final int USABLE = SIZE - 80;

    private static final int SALT_BYTES = 16;
    private static final int IV_BYTES = 16;
    private static final int MAC_SALT_MASK = 0x3a;
    private static final byte[] UNWRITTEN = new byte[SIZE];

    /** Sees each page. The content is null if the page fails its check. */
    public interface Visitor {
        void visit(long number, byte @Nullable [] plain);
    }

    private final RandomAccessFile file;
    private final SecretKeySpec key;
    private final Cipher cipher;
    private final Mac mac;

    public CipherPages(RandomAccessFile file, byte[] databaseKey) throws IOException {
        this.file = file;
        this.key = new SecretKeySpec(databaseKey, "AES");
        byte[] salt = new byte[SALT_BYTES];
        if (file.length() >= SALT_BYTES) {
            file.seek(0);
            file.readFully(salt);
        }
        try {
            cipher = Cipher.getInstance("AES/CBC/NoPadding");
            mac = Mac.getInstance("HmacSHA512");
            mac.init(new SecretKeySpec(macKey(databaseKey, salt), "HmacSHA512"));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every Java runtime has AES and HMAC-SHA512", e);
        }
    }

    /** Visits every page of the file, from 1. */
    public static void each(RandomAccessFile file, byte[] databaseKey, Visitor visitor) throws IOException {
        CipherPages pages = new CipherPages(file, databaseKey);
        for (long number = 1; number <= pages.count(); number++) {
            byte[] raw = pages.raw(number);
            visitor.visit(number, pages.intact(number, raw) ? pages.decrypt(number, raw) : null);
        }
    }

    /** The key that one of the first pages answers to; failing that, the first. */
    public static byte[] keyOf(RandomAccessFile file, List<byte[]> keys) throws IOException {
        return fitting(file, keys).orElse(keys.get(0));
    }

    /** The key that one of the first pages answers to. */
    static Optional<byte[]> fitting(RandomAccessFile file, List<byte[]> keys) throws IOException {
        for (byte[] key : keys) {
            CipherPages pages = new CipherPages(file, key);
            for (long number = 1; number <= Math.min(pages.count(), 8); number++) {
                byte[] raw = pages.raw(number);
                if (!Arrays.equals(raw, UNWRITTEN) && pages.intact(number, raw)) {
                    return Optional.of(key);
                }
            }
        }
        return Optional.empty();
    }

    /** Reads one of SQLite's integers of one to nine bytes from a decrypted page. */
    public static long varint(ByteBuffer in) {
        long value = 0;
        for (int read = 0; read < 8; read++) {
            byte next = in.get();
            value = (value << 7) | (next & 0x7F);
            if (next >= 0) {
                return value;
            }
        }
        return (value << 8) | Byte.toUnsignedInt(in.get());
    }

    public long count() throws IOException {
        return file.length() / SIZE;
    }

    public boolean intact(long number) throws IOException {
        return intact(number, raw(number));
    }

    /** The page's content, unchecked. In CBC a flipped byte spoils only 17 bytes of it. */
    public byte[] decrypt(long number) throws IOException {
        return decrypt(number, raw(number));
    }

    private byte[] raw(long number) throws IOException {
        byte[] raw = new byte[SIZE];
        file.seek((number - 1) * SIZE);
        file.readFully(raw);
        return raw;
    }

    private boolean intact(long number, byte[] raw) {
        int start = start(number);
        mac.update(raw, start, USABLE + IV_BYTES - start);
        byte[] expected = mac.doFinal(ByteBuffer.allocate(Integer.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt((int) number)
                .array());
        // SQLite never writes the page that holds its lock bytes. If a page in use is blank, its own check says so.
        return Arrays.equals(raw, USABLE + IV_BYTES, SIZE, expected, 0, expected.length)
                || Arrays.equals(raw, UNWRITTEN);
    }

    private byte[] decrypt(long number, byte[] raw) {
        int start = start(number);
        byte[] plain = new byte[USABLE];
        try {
            cipher.init(Cipher.DECRYPT_MODE, key, new IvParameterSpec(raw, USABLE, IV_BYTES));
            cipher.doFinal(raw, start, USABLE - start, plain, start);
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("A page is a whole number of blocks", e);
        }
        return plain;
    }

    private static int start(long number) {
        return number == 1 ? SALT_BYTES : 0;
    }

    private static byte[] macKey(byte[] databaseKey, byte[] salt) {
        byte[] masked = salt.clone();
        for (int i = 0; i < masked.length; i++) {
            masked[i] ^= MAC_SALT_MASK;
        }
        var pbkdf2 = new PKCS5S2ParametersGenerator(new SHA512Digest());
        pbkdf2.init(databaseKey, masked, 2);
        return ((KeyParameter) pbkdf2.generateDerivedParameters(256)).getKey();
    }
}
