package dev.memwarden.engine.testing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.keys.KeySlots;
import dev.memwarden.engine.keys.Keyring;
import dev.memwarden.engine.store.CipherConnections;
import dev.memwarden.engine.store.Database;
import dev.memwarden.engine.store.Sql;
import dev.memwarden.engine.store.TableCopier;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.stream.Stream;

/** What someone with the raw key, or a failing disk, can do behind the engine's back. */
public final class Tampering {
    private Tampering() {}

    /** Runs statements with foreign keys off, as the stock SQLCipher shell would. */
    public static void sql(Vault vault, String statements) {
        TableCopier.loosely(TestVaults.services(vault).db(), sql -> sql.script(statements));
    }

    /** Runs statements on a closed vault through a connection of its own, which keeps no table's seal. */
    public static void withRawKey(Path folder, String statements) {
        try (Keyring keyring = KeySlots.unlock(folder, TestVaults.passphrase());
                Sql sql = CipherConnections.open(folder.resolve(Database.FILE_NAME), keyring.databaseKeys())) {
            sql.script("PRAGMA foreign_keys = OFF; " + statements);
        }
    }

    /** The vault must be closed. */
    public static void flipByte(Path file, long position) throws IOException {
        try (RandomAccessFile bytes = new RandomAccessFile(file.toFile(), "rw")) {
            bytes.seek(position);
            int before = bytes.read();
            bytes.seek(position);
            bytes.write(before ^ 0x10);
        }
    }

    /** Copies a closed vault. */
    public static Path copy(Path vault, Path to) throws IOException {
        Files.createDirectories(to);
        try (Stream<Path> files = Files.list(vault)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                Files.copy(file, to.resolve(file.getFileName()), StandardCopyOption.REPLACE_EXISTING);
            }
        }
        return to;
    }

    public static void assertFault(VaultException.Reason reason, String words, Runnable work) {
        assertThatThrownBy(work::run)
                .isInstanceOfSatisfying(
                        VaultException.class,
                        e -> assertThat(e.reason()).as(e.getMessage()).isEqualTo(reason))
                .hasMessageContaining(words);
    }
}
