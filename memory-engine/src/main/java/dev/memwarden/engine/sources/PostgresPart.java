package dev.memwarden.engine.sources;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.connector.Eraser;
import dev.memwarden.engine.connector.ImportOptions;
import dev.memwarden.engine.connector.Sink;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.wiring.Engine;
import dev.memwarden.readers.erase.Cleaners;
import dev.memwarden.readers.format.Content;
import dev.memwarden.readers.format.Formats;
import dev.memwarden.readers.format.PostgresTables;
import dev.memwarden.readers.input.ForeignDatabase;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.Set;
import java.util.function.Consumer;
import org.postgresql.Driver;
import org.postgresql.ssl.DefaultJavaSSLFactory;

/** A PostgreSQL database. This is the only place in the product that opens a socket. */
final class PostgresPart implements Part {
    static final String FORBIDDEN = "sources.forbid_connections";

    /** The server has no TLS, or its rules take this user only without it. */
    private static final Set<String> WITHOUT_TLS = Set.of("08004", "28000");

    private static final Set<String> TLS_FAULTS = Set.of("08004", "08006");
    private static final String UNVERIFIED =
            "No verified TLS connection could be made. Check that a password is given, and"
                    + " name the certificate file of the server's authority (sslrootcert=FILE). To do without the check, say so in the address (sslmode=require or prefer).";

    private final Engine engine;
    private final PostgresAddress address;
    private final String password;
    private boolean encrypted;

    PostgresPart(Engine engine, PostgresAddress address, String password) {
        this.engine = engine;
        this.address = address;
        this.password = password;
        requireAllowed(engine);
    }

    static boolean isAllowed(Engine engine) {
        return engine.db().read(sql -> Settings.get(sql, FORBIDDEN)).isEmpty();
    }

    @Override
    public void read(ImportOptions options, Consumer<String> format, Sink sink) {
        try (ForeignDatabase database = connect(true);
                Content content = Content.of(database)) {
            if (!encrypted) {
                sink.warn("The connection to the server is not encrypted.");
            }
            format.accept(PostgresTables.ID);
            Formats.read(Formats.detect(content, options.withFormat(null)).orElseThrow(), content, options, sink);
        } catch (ForeignDatabase.Failure e) {
            sink.cutShort("the connection", e.getMessage());
        }
    }

    @Override
    public boolean canErase(String format) {
        return true;
    }

    @Override
    public Eraser clean(String format) {
        return Cleaners.ofServer(connect(false));
    }

    String password() {
        return password;
    }

    List<String> tables() {
        try (ForeignDatabase database = connect(true)) {
            return List.copyOf(database.tables());
        } catch (ForeignDatabase.Failure e) {
            throw VaultException.badInput(e.getMessage());
        }
    }

    private static void requireAllowed(Engine engine) {
        if (!isAllowed(engine)) {
            throw new VaultException(
                    VaultException.Reason.NOT_ALLOWED, "This vault's settings forbid connections to databases.");
        }
    }

    /** One transaction on one snapshot, which is also what lets the driver read through a cursor. */
    ForeignDatabase connect(boolean readOnly) {
        requireAllowed(engine);
        String mode = address.effectiveSslMode();
        try {
            try {
                // The driver does not say what "prefer" came to, and the server may speak of a pooler's link instead of
                // ours.
                return connect(readOnly, mode.equals("prefer") ? "require" : mode);
            } catch (SQLException e) {
                if (!mode.equals("prefer") || !WITHOUT_TLS.contains(String.valueOf(e.getSQLState()))) {
                    throw e;
                }
                return connect(readOnly, "disable");
            }
        } catch (SQLException e) {
            boolean unverified = mode.startsWith("verify") && TLS_FAULTS.contains(String.valueOf(e.getSQLState()));
            throw unverified ? new ForeignDatabase.Failure(UNVERIFIED) : new ForeignDatabase.Failure(e);
        }
    }

    /** Where no authority is named, libpq's own file counts if it is there, and otherwise the public ones that Java trusts. */
    private void trust(Properties settings, String mode) {
        String named = address.rootCertificate();
        Path libpq = Path.of(System.getProperty("user.home"), ".postgresql", "root.crt");
        if (named.equals(PostgresAddress.SYSTEM)
                || (named.isEmpty() && mode.equals("verify-full") && !Files.exists(libpq))) {
            settings.put("sslfactory", DefaultJavaSSLFactory.class.getName());
        } else if (!named.isEmpty()) {
            if (!new java.io.File(named).isFile()) {
                throw new ForeignDatabase.Failure("The authority's certificate file (sslrootcert) does not exist.");
            }
            settings.put("sslrootcert", named);
        }
    }

    private ForeignDatabase connect(boolean readOnly, String mode) throws SQLException {
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "user",
                address.user(),
                "password",
                password,
                "sslmode",
                mode,
                "gssEncMode",
                "disable",
                "ApplicationName",
                "Memwarden",
                "stringtype",
                "unspecified",
                "connectTimeout",
                "10",
                "loginTimeout",
                "30",
                "socketTimeout",
                "3600",
                "logServerErrorDetail",
                "false"));
        trust(settings, mode);
        if (!address.channelBinding().isEmpty()) {
            settings.put("channelBinding", address.channelBinding());
        }
        String url = "jdbc:postgresql://" + address.host() + ":" + address.port() + "/"
                + URLEncoder.encode(address.database(), StandardCharsets.UTF_8);
        Connection connection = Objects.requireNonNull(new Driver().connect(url, settings));
        try (Statement setup = connection.createStatement()) {
            setup.execute("SET lock_timeout = '15s'");
            connection.setTransactionIsolation(Connection.TRANSACTION_REPEATABLE_READ);
            connection.setAutoCommit(false);
            connection.setReadOnly(readOnly);
        } catch (SQLException e) {
            connection.close();
            throw e;
        }
        encrypted = !mode.equals("disable");
        return new ForeignDatabase(connection, true);
    }
}
