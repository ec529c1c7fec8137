package dev.memwarden.engine.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.VaultOptions;
import dev.memwarden.engine.testing.Tampering;
import dev.memwarden.engine.testing.TestVaults;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A vault as a crash leaves it, with its last write only in the WAL, meets a key that is not its own. */
class CrashImageTest {
    private static final byte[] OTHER_KEY = new byte[32];

    @TempDir
    Path scratch;

    private Path image;
    private byte[] key;
    private Memory last;

    @BeforeEach
    void crash() throws IOException {
        try (Vault vault = TestVaults.open(scratch.resolve("live"))) {
            TestVaults.services(vault).db().maintain(sql -> sql.number("PRAGMA wal_checkpoint(TRUNCATE)"));
            last = TestVaults.say(vault, "ines", "The ferry leaves at dawn.");
            key = TestVaults.services(vault).keyring().databaseKeys().get(0).clone();
            image = Tampering.copy(vault.folder(), scratch.resolve("image"));
        }
        assertThat(image.resolve("vault.db-wal")).isNotEmptyFile();
    }

    private boolean holdsLastWrite(byte[]... keys) {
        try (Database db =
                new Database(image, () -> List.of(keys), VaultOptions.defaults().journalSizeLimit())) {
            return db.read(sql -> sql.exists("SELECT 1 FROM memory WHERE id = ?", last.id()));
        }
    }

    @Test
    void newKeyOfAnUnfinishedRotationComesFirstAndCostsNoWrite() {
        assertThat(holdsLastWrite(OTHER_KEY, key)).isTrue();
    }

    @Test
    void keyThatDoesNotFitIsRefusedAndHarmsNothing() {
        Tampering.assertFault(VaultException.Reason.DAMAGED, "damaged", () -> holdsLastWrite(OTHER_KEY));

        assertThat(holdsLastWrite(key)).isTrue();
    }
}
