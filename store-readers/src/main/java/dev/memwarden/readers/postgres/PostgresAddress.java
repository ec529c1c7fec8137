package dev.memwarden.readers.postgres;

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
 * @param sslMode as in libpq; empty if the address states none, which {@link #effectiveSslMode} settles
 * @param rootCertificate the file of the authority to check the server against, "system" for Java's list, or empty
 * @param channelBinding as in libpq; empty if the address states none
 */
public record PostgresAddress(
        String host,
        int port,
        String database,
        String user,
        String sslMode,
        String rootCertificate,
        String channelBinding) {
    public static final int DEFAULT_PORT = 5432;
    public static final List<String> SSL_MODES = List.of("prefer", "require", "verify-ca", "verify-full", "disable");

    static final String SYSTEM = "system";

    private static final String EXAMPLE = "Write the address like postgresql://user@host:5432/database.";

    public PostgresAddress {
        if (!host.matches("[\\w.-]{1,255}|\\[[\\p{XDigit}:.]{2,45}]")
                || port < 1
                || port > 65_535
                || database.isBlank()
                || user.isBlank()) {
            throw VaultException.badInput("The address needs a host, a port, a database and a user. " + EXAMPLE);
        }
        if (!sslMode.isEmpty() && !SSL_MODES.contains(sslMode)) {
            throw VaultException.badInput("sslmode is one of: " + String.join(", ", SSL_MODES) + ".");
        }
        if (!channelBinding.matches("|disable|prefer|require")) {
            throw VaultException.badInput("channel_binding is one of: disable, prefer, require.");
        }
        if (rootCertificate.equals(SYSTEM) && !sslMode.matches("|verify-full")) {
            // A public authority certifies anyone, so only the name says who answers.
            throw VaultException.badInput("sslrootcert=system goes only with sslmode=verify-full.");
        }
    }

    /** Unless the address says otherwise, a password leaves this computer only for a server that proves its name. */
    public String effectiveSslMode() {
        if (sslMode.isEmpty()) {
            return isLocal() && rootCertificate.isEmpty() ? "prefer" : "verify-full";
        }
        return !rootCertificate.isEmpty() && sslMode.matches("prefer|require") ? "verify-ca" : sslMode;
    }

    /** The address without a leave to go unverified, so that adding one keeps it the same source. */
    public static String identity(String location) {
        return location.replaceFirst("\\?sslmode=prefer&", "?").replaceFirst("\\?sslmode=prefer(?=#|$)", "");
    }

    private boolean isLocal() {
        return host.matches("(?i)localhost|127(\\.\\d{1,3}){3}|\\[::1]");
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
        if (!Set.of("user", "sslmode", "sslrootcert", "channel_binding").containsAll(options.keySet())) {
            throw VaultException.badInput(
                    "The address may have only the options user, sslmode, sslrootcert and channel_binding.");
        }
        if ("disable".equals(options.get("sslmode")) && options.containsKey("sslrootcert")) {
            throw VaultException.badInput("With sslmode=disable, sslrootcert would be ignored. Leave one out.");
        }
        return new PostgresAddress(
                Objects.requireNonNullElse(uri.getHost(), ""),
                uri.getPort() < 0 ? DEFAULT_PORT : uri.getPort(),
                Objects.requireNonNullElse(uri.getPath(), "").replaceFirst("^/", ""),
                user,
                options.getOrDefault("sslmode", ""),
                options.getOrDefault("sslrootcert", ""),
                options.getOrDefault("channel_binding", ""));
    }

    @Override
    public String toString() {
        String options = Stream.of(
                        sslMode.isEmpty() ? "" : "sslmode=" + sslMode,
                        rootCertificate.isEmpty() ? "" : "sslrootcert=" + rootCertificate,
                        channelBinding.isEmpty() ? "" : "channel_binding=" + channelBinding)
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
