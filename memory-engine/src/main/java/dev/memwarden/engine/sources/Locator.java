package dev.memwarden.engine.sources;

import dev.memwarden.engine.backup.Backups;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.wiring.Engine;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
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

    /** The password is kept inside the vault, for a later sync or erasure. */
    public static Locator ofServer(PostgresAddress address, char[] password) {
        return new Locator(SourceInfo.Kind.POSTGRES, address.toString(), password);
    }

    /** The secret is the other vault's passphrase or recovery key. It is not kept. */
    public static Locator ofBackup(Path file, char[] secret) {
        return new Locator(SourceInfo.Kind.BACKUP, Target.locationOf(file), secret);
    }

    /** Whether the file is a Memwarden backup. A vault's own files are not opened, since that would drop its locks. */
    public static boolean isBackup(Path file) {
        Path real = Path.of(Target.locationOf(file));
        return Files.isRegularFile(real)
                && !Database.carriesLocks(String.valueOf(real.getFileName()))
                && Backups.isBackup(real);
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
    Target target(Engine engine, ImportOptions options) {
        boolean oneTable = kind == SourceInfo.Kind.POSTGRES && options.table() != null;
        String table = oneTable ? "#" + URLEncoder.encode(String.valueOf(options.table()), StandardCharsets.UTF_8) : "";
        return Target.of(engine, kind, location + table, options);
    }

    @Override
    public String toString() {
        return "Locator[" + kind + "]";
    }
}
