package dev.memwarden.engine.privacy;

import static org.assertj.core.api.Assertions.assertThat;

import dev.memwarden.engine.Progress;
import dev.memwarden.engine.Vault;
import dev.memwarden.engine.personal.subject.Subject;
import dev.memwarden.engine.privacy.erasure.Order;
import dev.memwarden.engine.privacy.proof.Certificate;
import dev.memwarden.engine.privacy.search.SearchResult;
import dev.memwarden.engine.store.SourceRegistry;
import dev.memwarden.engine.testing.TestVaults;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConnectedHostTest {
    @Test
    void aConnectedHostLeavesAnErasurePartialEvenIfItWasServedNothing(@TempDir Path folder) {
        try (Vault vault = TestVaults.open(folder)) {
            TestVaults.say(vault, "u1", "Perpetua Langridge rang about the lease.");
            TestVaults.say(vault, "u1", "Ambrose Tolliver sent the keys.");
            assertThat(erase(vault, "Perpetua Langridge")).isEqualTo(Certificate.Outcome.ERASED);

            TestVaults.services(vault).sources().register(SourceRegistry.HOST, "editor");

            assertThat(erase(vault, "Ambrose Tolliver")).isEqualTo(Certificate.Outcome.PARTLY_ERASED);
            assertThat(erase(vault, "Nobody Atall")).isEqualTo(Certificate.Outcome.NOTHING_FOUND);
        }
    }

    private static Certificate.Outcome erase(Vault vault, String name) {
        SearchResult preview = vault.privacy().find(Subject.named(name), Progress.NONE);
        return vault.privacy()
                .erasures()
                .erase(Order.of(preview), Progress.NONE)
                .outcome();
    }
}
