package dev.memwarden.engine.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.memwarden.engine.Draft;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.VaultException;
import dev.memwarden.engine.WriteResult;
import dev.memwarden.engine.browse.MemoryFilter;
import dev.memwarden.engine.testing.TestVaults;
import dev.memwarden.engine.write.WriteHook;
import java.nio.file.Path;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

class ClosingTest {
    @Test
    @Timeout(60)
    void aWriteThatHasBegunIsAcknowledgedWhileTheVaultCloses(@TempDir Path folder) throws InterruptedException {
        Vault vault = TestVaults.open(folder);
        Thread closer = new Thread(vault::close);
        WriteHook closeMeanwhile = (sql, draft, row) -> {
            closer.start();
            while (!TestVaults.services(vault).lifetime().closing() || closer.getState() == Thread.State.RUNNABLE) {
                LockSupport.parkNanos(1_000_000);
            }
        };

        WriteResult result = TestVaults.services(vault)
                .paths()
                .writes()
                .write(null, Draft.note("The gate code changed."), closeMeanwhile);
        closer.join();

        assertThat(result).isInstanceOf(WriteResult.Stored.class);
        assertThatThrownBy(() -> TestVaults.say(vault, "u1", "Too late.")).isInstanceOf(VaultException.class);
        try (Vault reopened = TestVaults.open(folder)) {
            assertThat(reopened.memories().count(MemoryFilter.ALL)).isOne();
        }
    }
}
