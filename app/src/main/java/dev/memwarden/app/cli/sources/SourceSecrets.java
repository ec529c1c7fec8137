package dev.memwarden.app.cli.sources;

import dev.memwarden.app.cli.Terminal;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.backup.BackupConnector;
import dev.memwarden.engine.sources.Locator;
import dev.memwarden.engine.sources.SourceInfo;
import dev.memwarden.readers.postgres.PostgresAddress;
import java.nio.file.Path;
import java.util.Optional;

/** Finds what a name on the command line stands for, and the secret that it needs. Never from an argument. */
final class SourceSecrets {
    private SourceSecrets() {}

    static Locator locate(String name, Terminal terminal) {
        if (PostgresAddress.isAddress(name)) {
            PostgresAddress address = PostgresAddress.parse(name);
            return Locator.ofServer(
                    address.toString(),
                    given(terminal)
                            .or(() -> terminal.askSecret("Database password"))
                            .orElse(new char[0]));
        }
        Path path = Path.of(name);
        return BackupConnector.isBackup(path) ? Locator.ofBackup(path, ofBackup(terminal)) : Locator.of(path);
    }

    /** A server's password is in the vault already, unless a new one is given. */
    static char[] toSync(SourceInfo source, Terminal terminal) {
        return source.kind() == SourceInfo.Kind.BACKUP
                ? ofBackup(terminal)
                : given(terminal).orElse(new char[0]);
    }

    private static char[] ofBackup(Terminal terminal) {
        return terminal.variable("MEMWARDEN_SOURCE_PASSWORD")
                .map(String::toCharArray)
                .or(() -> terminal.askSecret("Passphrase or recovery key of the backup's vault"))
                .or(() -> terminal.variable("MEMWARDEN_PASSPHRASE").map(String::toCharArray))
                .orElseThrow(() -> new VaultException(
                        VaultException.Reason.WRONG_SECRET,
                        "Set MEMWARDEN_SOURCE_PASSWORD to the passphrase or the recovery key of the backup's vault."));
    }

    private static Optional<char[]> given(Terminal terminal) {
        return terminal.variable("MEMWARDEN_SOURCE_PASSWORD")
                .or(() -> terminal.variable("PGPASSWORD"))
                .map(String::toCharArray);
    }
}
