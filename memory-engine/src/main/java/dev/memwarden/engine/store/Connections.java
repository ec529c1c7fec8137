package dev.memwarden.engine.store;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.HexFormat;
import java.util.List;
import java.util.Properties;
import org.sqlite.JDBC;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** Opens SQLCipher 4 files. The key goes in a property, so that no URL in an exception can hold it. */
public final class Connections {
    private static final int BUSY_TIMEOUT_MILLIS = 30_000;

    private Connections() {}

    /** Opens an existing file, which may be empty, with the first key that fits. */
    public static Sql open(Path file, List<byte[]> keys) {
        if (!Files.exists(file)) {
            throw new VaultException(Reason.DAMAGED, "The vault's database file is missing. Restore a backup.");
        }
        for (byte[] key : keys) {
            Sql sql = null;
            try {
                sql = connect(file, key);
                sql.number("SELECT count(*) FROM sqlite_schema");
                sql.script("""
                        PRAGMA synchronous = FULL;
                        PRAGMA fullfsync = ON;
                        PRAGMA secure_delete = ON;
                        PRAGMA foreign_keys = ON;
                        PRAGMA temp_store = MEMORY;
                        PRAGMA cache_size = -8000;
                        """);
                return sql;
            } catch (VaultException e) {
                if (sql != null) {
                    sql.close();
                }
                if (e.reason() != Reason.DAMAGED) {
                    throw e;
                }
            }
        }
        throw SqlFaults.damaged(null);
    }

    /** Writes a consistent copy under another key. The driver's own backup would write plain text. */
    public static void copy(Sql from, Path file, byte[] key) {
        try {
            PrivateFiles.touch(file);
        } catch (IOException e) {
            throw PrivateFiles.failure("create the copy", e);
        }
        from.update("VACUUM INTO ?", uri(file) + "?cipher=sqlcipher&legacy=4&key=" + literal(key));
    }

    private static Sql connect(Path file, byte[] key) {
        SQLiteConfig config = new SQLiteConfig();
        config.enableLoadExtension(false);
        config.setOpenMode(SQLiteOpenMode.OPEN_URI);
        config.setBusyTimeout(BUSY_TIMEOUT_MILLIS);
        Properties properties = config.toProperties();
        properties.setProperty("cipher", "sqlcipher");
        properties.setProperty("legacy", "4");
        properties.setProperty("key", literal(key));
        try {
            return new Sql(JDBC.createConnection("jdbc:sqlite:" + uri(file), properties));
        } catch (SQLException e) {
            throw SqlFaults.translate(e);
        }
    }

    private static String uri(Path file) {
        return "file:" + file.toAbsolutePath().toUri().getRawPath();
    }

    private static String literal(byte[] key) {
        return "x'" + HexFormat.of().formatHex(key) + "'";
    }
}
