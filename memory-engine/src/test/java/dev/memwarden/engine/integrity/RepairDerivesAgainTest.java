package dev.memwarden.engine.integrity;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Kinds;
import dev.memwarden.engine.Memory;
import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Scope;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RepairDerivesAgainTest {
    @Test
    void aLostFactComesBackAndASalvagedOneIsNotDoubled(@TempDir Path folder) {
        try (Vault vault = TestVaults.open(folder.resolve("damaged"))) {
            TestVaults.say(vault, "u", "I live in Ludlow.");
            TestVaults.say(vault, "u", "I am allergic to walnuts.");
            vault.lifecycle().consolidate(Progress.NONE);
            TestVaults.services(vault)
                    .db()
                    .run(sql -> sql.update("DELETE FROM memory WHERE kind = 'fact' AND text LIKE '%Ludlow%'"));
            vault.backups().repair(folder.resolve("repaired"), Progress.NONE);
        }

        try (Vault repaired = TestVaults.open(folder.resolve("repaired"))) {
            repaired.lifecycle().consolidate(Progress.NONE);

            assertThat(repaired.provider(Scope.ofUser("u")).list(Kinds.FACT))
                    .extracting(Memory::text)
                    .containsExactlyInAnyOrder("The user lives in Ludlow.", "The user is allergic to walnuts.");
        }
    }
}
