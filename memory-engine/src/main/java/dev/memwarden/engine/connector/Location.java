package dev.memwarden.engine.connector;

import java.nio.file.Path;
import java.util.function.Predicate;

/**
 * What an import points at.
 *
 * @param address a path, or a server's address without its password
 * @param secret a password or a passphrase; empty if there is none
 * @param offLimits the folders that must never be entered: opening a file of an open vault would drop its locks
 */
public record Location(
        String importId, String address, ImportOptions options, char[] secret, Predicate<Path> offLimits) {
    public Path path() {
        return Path.of(address);
    }
}
