package dev.memwarden.engine;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;

/** The secret that opens a key slot. Closing wipes it, as far as a JVM allows.
 *
 * <pre>{@code
 * try (Credential key = Credential.keyFile(Path.of("host-key.txt"))) {
 *     vault = Vault.open(folder, key, VaultOptions.defaults());
 * }
 * }</pre>
 */
public final class Credential implements AutoCloseable {
    /** What sort of secret it is. */
    public enum Kind {
        PASSPHRASE,
        RECOVERY_KEY,
        KEY_FILE
    }

    private static final int MAX_KEY_FILE_BYTES = 64 * 1024;

    private final Kind kind;
    private final char[] secret;

    private Credential(Kind kind, char[] secret) {
        this.kind = kind;
        this.secret = secret;
    }

    /** Takes over the array, and wipes it on close. */
    public static Credential passphrase(char[] passphrase) {
        return new Credential(Kind.PASSPHRASE, passphrase);
    }

    /** Takes over the array, and wipes it on close. */
    public static Credential recoveryKey(char[] recoveryKey) {
        return new Credential(Kind.RECOVERY_KEY, recoveryKey);
    }

    /**
     * Reads a host's key file, or a file that holds the recovery key. Its content is checked when a vault is opened.
     *
     * @throws VaultException {@code WRONG_SECRET} if the file is missing or cannot be read
     */
    public static Credential keyFile(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            byte[] bytes = in.readNBytes(MAX_KEY_FILE_BYTES);
            Credential credential = keyFile(bytes);
            Arrays.fill(bytes, (byte) 0);
            return credential;
        } catch (IOException e) {
            throw new VaultException(
                    VaultException.Reason.WRONG_SECRET, "The key file is missing or cannot be read.", e);
        }
    }

    /** The same from a key file's content, which is copied. */
    public static Credential keyFile(byte[] content) {
        CharBuffer chars = StandardCharsets.UTF_8.decode(ByteBuffer.wrap(content));
        char[] secret = new char[chars.remaining()];
        chars.get(secret);
        Arrays.fill(chars.array(), '\0');
        return new Credential(Kind.KEY_FILE, secret);
    }

    public Kind kind() {
        return kind;
    }

    /** The secret itself, not a copy. */
    public char[] secret() {
        return secret;
    }

    /** Wipes the secret. A vault that was opened with it stays open. */
    @Override
    public void close() {
        Arrays.fill(secret, '\0');
    }

    @Override
    public String toString() {
        return "Credential[" + kind + "]";
    }
}
