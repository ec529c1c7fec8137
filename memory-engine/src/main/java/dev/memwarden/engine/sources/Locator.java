package dev.memwarden.engine.sources;

import dev.memwarden.engine.connector.ImportOptions;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.Arrays;

/** What to read: a path, a server, or another vault's backup. */
public final class Locator {
    private final SourceInfo.Kind kind;
    private final String location;
    private final char[] secret;

    private Locator(SourceInfo.Kind kind, String location, char[] secret) {
        this.kind = kind;
        this.location = location;
        this.secret = secret;
    }

    /** A file, a folder or an archive. */
    public static Locator of(Path path) {
        return new Locator(SourceInfo.Kind.FILE, Target.locationOf(path), new char[0]);
    }

    /** The address holds no password. That is kept inside the vault, for a later sync or erasure. */
    public static Locator ofServer(String address, char[] password) {
        return new Locator(SourceInfo.Kind.POSTGRES, address, password);
    }

    /** The secret is the other vault's passphrase or recovery key. It is not kept. */
    public static Locator ofBackup(Path file, char[] secret) {
        return new Locator(SourceInfo.Kind.BACKUP, Target.locationOf(file), secret);
    }

    public SourceInfo.Kind kind() {
        return kind;
    }

    /** Overwrites the secret, as far as a JVM allows. */
    public void wipe() {
        Arrays.fill(secret, '\0');
    }

    char[] secret() {
        return secret;
    }

    /** Each mapped table of a server is an import of its own. */
    String location(ImportOptions options) {
        boolean oneTable = kind == SourceInfo.Kind.POSTGRES && options.table() != null;
        String table = oneTable ? "#" + URLEncoder.encode(String.valueOf(options.table()), StandardCharsets.UTF_8) : "";
        return location + table;
    }

    @Override
    public String toString() {
        return "Locator[" + kind + "]";
    }
}
