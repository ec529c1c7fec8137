package dev.memwarden.engine.sources;

import dev.memwarden.engine.VaultException;
import java.net.URI;
import java.net.URISyntaxException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A PostgreSQL database that the user names. It holds no password.
 *
 * @param sslMode as in libpq: "prefer" uses TLS where the server offers it, and "verify-full" also checks who answers
 * @param rootCertificate the file of the authority to check the server against; empty for the driver's default
 */
public record PostgresAddress(
        String host, int port, String database, String user, String sslMode, String rootCertificate) {
    public static final int DEFAULT_PORT = 5432;
    public static final List<String> SSL_MODES = List.of("prefer", "require", "verify-ca", "verify-full", "disable");

    private static final String EXAMPLE = "Write the address like postgresql://user@host:5432/database.";

    public PostgresAddress {
        if (!host.matches("[\\w.-]{1,255}|\\[[\\p{XDigit}:.]{2,45}]")
                || port < 1
                || port > 65_535
                || database.isBlank()
                || user.isBlank()) {
            throw VaultException.badInput("The address needs a host, a port, a database and a user. " + EXAMPLE);
        }
        if (!SSL_MODES.contains(sslMode)) {
            throw VaultException.badInput("sslmode is one of: " + String.join(", ", SSL_MODES) + ".");
        }
    }

    /** Whether the text is meant as a server's address rather than as a path. */
    public static boolean isAddress(String text) {
        return Stream.of("postgresql://", "postgres://", "jdbc:postgresql://").anyMatch(text::startsWith);
    }

    /** Reads postgresql://user@host:port/database?sslmode=…. Other driver options can load code, and are refused. */
    public static PostgresAddress parse(String text) {
        URI uri;
        try {
            uri = new URI(text.replaceFirst("^jdbc:", "")).parseServerAuthority();
        } catch (URISyntaxException e) {
            throw VaultException.badInput(EXAMPLE);
        }
        Map<String, String> options = new HashMap<>();
        for (String pair :
                uri.getQuery() == null ? new String[0] : uri.getQuery().split("&")) {
            String[] sides = pair.split("=", 2);
            options.put(sides[0], sides[sides.length - 1]);
        }
        String user = Objects.requireNonNullElse(uri.getUserInfo(), options.getOrDefault("user", ""));
        if (user.contains(":") || options.containsKey("password")) {
            throw VaultException.badInput(
                    "Leave the password out of the address: set MEMWARDEN_SOURCE_PASSWORD, or type it when asked.");
        }
        if (!Set.of("user", "sslmode", "sslrootcert").containsAll(options.keySet())) {
            throw VaultException.badInput("The address may have only the options user, sslmode and sslrootcert.");
        }
        return new PostgresAddress(
                Objects.requireNonNullElse(uri.getHost(), ""),
                uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort(),
                Objects.requireNonNullElse(uri.getPath(), "").replaceFirst("^/", ""),
                user,
                options.getOrDefault("sslmode", "prefer"),
                options.getOrDefault("sslrootcert", ""));
    }

    @Override
    public String toString() {
        String options = Stream.of(
                        sslMode.equals("prefer") ? "" : "sslmode=" + sslMode,
                        rootCertificate.isEmpty() ? "" : "sslrootcert=" + rootCertificate)
                .filter(option -> !option.isEmpty())
                .collect(Collectors.joining("&"));
        try {
            return new URI("postgresql", user, host, port, "/" + database, options.isEmpty() ? null : options, null)
                    .toASCIIString();
        } catch (URISyntaxException e) {
            throw VaultException.badInput(EXAMPLE);
        }
    }
}
