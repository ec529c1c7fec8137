package dev.memwarden.engine.sources;

import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.sources.erase.Cleaners;
import dev.memwarden.engine.sources.erase.Cleaning;
import dev.memwarden.engine.sources.format.Content;
import dev.memwarden.engine.sources.format.Formats;
import dev.memwarden.engine.sources.format.ImportOptions;
import dev.memwarden.engine.sources.format.PostgresTables;
import dev.memwarden.engine.sources.format.Sink;
import dev.memwarden.engine.sources.input.ForeignDatabase;
import dev.memwarden.engine.store.Settings;
import dev.memwarden.engine.wiring.Engine;
import java.net.URLEncoder;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.function.Consumer;
import org.postgresql.Driver;

/** A PostgreSQL database. This is the only place in the product that opens a socket. */
final class PostgresPart implements Part {
    static final String FORBIDDEN = "sources.forbid_connections";

    private final Engine engine;
    private final PostgresAddress address;
    private final String password;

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
            if (database.list("SELECT 1 FROM pg_stat_ssl WHERE pid = pg_backend_pid() AND ssl")
                    .isEmpty()) {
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
    public Cleaning clean(String format) {
        return Cleaners.ofServer(connect(false));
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
    private ForeignDatabase connect(boolean readOnly) {
        requireAllowed(engine);
        Properties settings = new Properties();
        settings.putAll(Map.of(
                "user",
                address.user(),
                "password",
                password,
                "sslmode",
                address.sslMode(),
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
        if (!address.rootCertificate().isEmpty()) {
            settings.put("sslrootcert", address.rootCertificate());
        }
        String url = "jdbc:postgresql://" + address.host() + ":" + address.port() + "/"
                + URLEncoder.encode(address.database(), StandardCharsets.UTF_8);
        try {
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
            return new ForeignDatabase(connection, true);
        } catch (SQLException e) {
            throw new ForeignDatabase.Failure(e);
        }
    }
}
